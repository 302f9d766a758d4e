package dev.rafter.transforms.store;

import com.google.common.base.CharMatcher;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Shows a {@link Topic} as a folder that cannot be changed. */
final class TopicStore extends Store {
  /** {@code kafka://servers/name} */
  private static final int SLASHES_TO_TOPIC = 3;

  private static boolean isTopic(String path) {
    return CharMatcher.is('/').countIn(path) <= SLASHES_TO_TOPIC;
  }

  @Override
  Optional<StoredFile> doStatus(String path) {
    if (isTopic(path)) {
      return doList(path).stream().findAny().map(partition -> new StoredFile(path, 0, 0, true));
    }
    return Locations.isHidden(Locations.name(path))
        ? Optional.empty()
        : doList(Locations.parent(path)).stream()
            .filter(partition -> partition.path().equals(path))
            .findAny();
  }

  @Override
  List<StoredFile> doList(String folder) {
    return !isTopic(folder)
        ? List.of()
        : Topic.at(folder).partitions().stream()
            .map(
                partition ->
                    new StoredFile(
                        folder + "/" + partition.number(),
                        partition.end(),
                        partition.start(),
                        false))
            .toList();
  }

  /** A table's missing folder is an empty table, but a missing topic is a mistake. */
  @Override
  public List<StoredFile> dataFiles(String path) {
    List<StoredFile> partitions = super.dataFiles(path);
    if (partitions.isEmpty()) {
      throw new RafterException("there is no topic at " + path);
    }
    return partitions;
  }

  @Override
  void doCreateFolder(String folder) {}

  @Override
  void doRename(String from, String to) throws IOException {
    throw unchangeable();
  }

  @Override
  void doDelete(String path) throws IOException {
    throw unchangeable();
  }

  @Override
  Optional<Closeable> doTryLock(String path) throws IOException {
    throw unchangeable();
  }

  @Override
  public void deleteIfEmpty(String folder) {}

  @Override
  public boolean isWritable(String folder) {
    return false;
  }

  private static IOException unchangeable() {
    return new IOException(
        "a topic can only be read and appended to, as an external table or by LOAD and STORE");
  }
}
