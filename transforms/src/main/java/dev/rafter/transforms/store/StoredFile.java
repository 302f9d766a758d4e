package dev.rafter.transforms.store;

import dev.rafter.sdk.Locations;
import java.io.Serializable;

/** A file or a folder, as it was when it was listed. */
public record StoredFile(String path, long size, long modifiedMillis, boolean isFolder)
    implements Serializable {
  public String name() {
    return Locations.name(path);
  }

  /** For a topic's partition, whose size is its end offset and which has no time. */
  public long firstOffset() {
    return modifiedMillis;
  }
}
