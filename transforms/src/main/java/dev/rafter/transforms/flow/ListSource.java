package dev.rafter.transforms.flow;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Elements known in advance. It splits more finely than a runner asks, so that workers end
 * together.
 */
final class ListSource<T> extends BoundedSource<T> {
  private static final long serialVersionUID = 1;

  /** Runners split only what looks large, and each element stands for a whole task. */
  private static final long BYTES_PER_ELEMENT = 64 << 20;

  private final List<T> elements;
  private final Coder<T> coder;

  ListSource(List<T> elements, Coder<T> coder) {
    this.elements = elements;
    this.coder = coder;
  }

  @Override
  public List<ListSource<T>> split(long desiredBytes, PipelineOptions options) {
    int count = elements.size();
    long asked =
        LongMath.divide(count, Math.max(1, desiredBytes / BYTES_PER_ELEMENT), RoundingMode.CEILING);
    // Each part is a bundle, and Direct does work for each pair of a bundle and a bucket.
    int parts = (int) Math.min(count, Longs.constrainToRange(count / 4, 2 * asked, 4 * asked));
    return IntStream.range(0, parts)
        .mapToObj(
            part ->
                new ListSource<>(
                    List.copyOf(
                        elements.subList(
                            (int) ((long) count * part / parts),
                            (int) ((long) count * (part + 1) / parts))),
                    coder))
        .toList();
  }

  @Override
  public long getEstimatedSizeBytes(PipelineOptions options) {
    return BYTES_PER_ELEMENT * elements.size();
  }

  @Override
  public Coder<T> getOutputCoder() {
    return coder;
  }

  @Override
  public BoundedReader<T> createReader(PipelineOptions options) {
    return new BoundedReader<>() {
      private int position = -1;

      @Override
      public boolean start() {
        return advance();
      }

      @Override
      public boolean advance() {
        return ++position < elements.size();
      }

      @Override
      public T getCurrent() {
        return elements.get(position);
      }

      @Override
      public BoundedSource<T> getCurrentSource() {
        return ListSource.this;
      }

      @Override
      public void close() {}
    };
  }
}
