package dev.rafter.transforms.flow;

import java.io.Serializable;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value that travels as bytes, and is read when it is first used. Runners copy a DoFn often only
 * to look at its class: Direct does so several times for each bundle.
 */
final class Sealed<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1;

  private final byte[] bytes;
  private transient @Nullable T opened;

  Sealed(T value) {
    bytes = SerializableUtils.serializeToByteArray(value);
  }

  @SuppressWarnings("unchecked") // The constructor wrote a T.
  T get() {
    if (opened == null) {
      opened = (T) SerializableUtils.deserializeFromByteArray(bytes, "a stage");
    }
    return opened;
  }
}
