package dev.rafter.transforms.memory;

import com.google.common.math.LongMath;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.batch.LongColumn;
import java.util.Optional;

/**
 * A set of integers, as one bit for each in their range. Far more of it fits the processor's cache
 * than of a hash table.
 */
public final class KeyBits {
  private final long first;
  private final long span;

  /** The bit after the last stays clear, and stands for all that is out of range. */
  private final long[] words;

  /** How many members lie before each word. */
  private final int[] ranks;

  private KeyBits(LongColumn keys, long first, long span) {
    this.first = first;
    this.span = span;
    words = new long[(int) (span >>> 6) + 1];
    for (int row = 0; row < keys.size(); row++) {
      if (!keys.isNull(row)) {
        long bit = keys.getLong(row) - first;
        words[(int) (bit >>> 6)] |= 1L << bit;
      }
    }
    ranks = new int[words.length + 1];
    for (int i = 0; i < words.length; i++) {
      ranks[i + 1] = ranks[i] + Long.bitCount(words[i]);
    }
  }

  /** Empty unless the keys are integers that need at most {@code mostBits}. */
  public static Optional<KeyBits> of(Column column, long mostBits) {
    if (!(column instanceof LongColumn keys)) {
      return Optional.empty();
    }
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < keys.size(); row++) {
      if (!keys.isNull(row)) {
        least = Math.min(least, keys.getLong(row));
        greatest = Math.max(greatest, keys.getLong(row));
      }
    }
    return least <= greatest && LongMath.saturatedSubtract(greatest, least) < mostBits
        ? Optional.of(new KeyBits(keys, least, greatest - least + 1))
        : Optional.empty();
  }

  public int size() {
    return ranks[words.length];
  }

  private long bitOf(long value) {
    long bit = value - first;
    return bit >= 0 && bit < span ? bit : span;
  }

  /** Fills {@code rows} with those that may hold a member, and says how many there are. */
  public int select(LongColumn column, int[] rows) {
    long[] values = column.values();
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      long bit = bitOf(values[row]);
      rows[count] = row;
      count += (int) (words[(int) (bit >>> 6)] >>> bit) & 1;
    }
    return count;
  }

  /** For each row, how many members are less than its value, or -1 if that is not a member. */
  public int[] rank(LongColumn column) {
    long[] values = column.values();
    int[] numbers = new int[column.size()];
    for (int row = 0; row < numbers.length; row++) {
      long bit = bitOf(values[row]);
      int word = (int) (bit >>> 6);
      long upToBit = words[word] << ~bit;
      numbers[row] = (ranks[word] + Long.bitCount(upToBit) - 1) | (int) (~upToBit >> 63);
    }
    for (int row = 0; column.mayHaveNulls() && row < numbers.length; row++) {
      numbers[row] = column.isNull(row) ? -1 : numbers[row];
    }
    return numbers;
  }
}
