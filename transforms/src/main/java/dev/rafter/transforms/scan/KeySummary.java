package dev.rafter.transforms.scan;

import com.google.common.math.IntMath;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.batch.LongColumn;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.format.ValueRange;
import dev.rafter.transforms.memory.KeyBits;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.ForwardingSink;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The range of a set of keys, and a bit for each integer in it. For other keys, or too wide a
 * range, a Bloom filter that sets three bits of one word for each.
 */
final class KeySummary {
  private static final int ROWS_BEFORE_JUDGING = 1 << 16;
  private static final long MOST_EXACT_BITS = 1 << 27;

  private final long[] words;
  private final @Nullable Object least;
  private final @Nullable Object greatest;

  private final @Nullable KeyBits exact;

  KeySummary(Batch keys) {
    Column column = keys.column(0);
    int low = -1;
    int high = -1;
    for (int row = 0; row < keys.size(); row++) {
      if (!column.isNull(row)) {
        low = low < 0 || column.compare(row, column, low) < 0 ? row : low;
        high = high < 0 || column.compare(row, column, high) > 0 ? row : high;
      }
    }
    least = low < 0 ? null : column.get(low);
    greatest = high < 0 ? null : column.get(high);
    exact = KeyBits.of(column, MOST_EXACT_BITS).orElse(null);
    words = exact == null ? bloomBits(keys) : new long[0];
  }

  private static long[] bloomBits(Batch keys) {
    long[] words = new long[IntMath.ceilingPowerOfTwo(keys.size() / 4 + 16)];
    long[] hashes = keys.hashes();
    for (int row = 0; row < hashes.length; row++) {
      if (!keys.column(0).isNull(row)) {
        words[(int) hashes[row] & (words.length - 1)] |= bits(hashes[row]);
      }
    }
    return words;
  }

  private static long bits(long hash) {
    return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46);
  }

  boolean isEmpty() {
    return least == null;
  }

  Optional<ValueRange> range(int column, DataType type) {
    return ValueRange.appliesTo(type)
        ? Optional.of(new ValueRange(column, (Serializable) least, (Serializable) greatest))
        : Optional.empty();
  }

  /** The rows whose value may be among the keys. */
  int[] candidates(Column column) {
    int[] rows = new int[column.size()];
    return Arrays.copyOf(
        rows,
        exact != null
            ? exact.select((LongColumn) column, rows)
            : findByHash(new Batch(List.of(column), column.size()).hashes(), rows));
  }

  private int findByHash(long[] hashes, int[] rows) {
    int count = 0;
    for (int row = 0; row < hashes.length; row++) {
      rows[count] = row;
      count += (~words[(int) hashes[row] & (words.length - 1)] & bits(hashes[row])) == 0 ? 1 : 0;
    }
    return count;
  }

  /** Drops rows by {@code column}, for as long as that removes a good share of them. */
  BatchSink filter(int column, BatchSink output) {
    return new ForwardingSink(output) {
      private long seen;
      private long kept;

      @Override
      public void accept(Batch batch) {
        if (seen > ROWS_BEFORE_JUDGING && kept * 4 > seen * 3) {
          output.accept(batch);
          return;
        }
        int[] rows = candidates(batch.column(column));
        seen += batch.size();
        kept += rows.length;
        output.accept(rows.length == batch.size() ? batch : batch.take(rows, rows.length));
      }
    };
  }
}
