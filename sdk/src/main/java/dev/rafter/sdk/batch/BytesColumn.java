package dev.rafter.sdk.batch;

import static java.util.Objects.requireNonNull;

import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Hashes;
import dev.rafter.sdk.type.Layout;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column of {@link Layout#BYTES} values, end to end in one array. While all its rows are copied
 * from one {@link #asDictionary dictionary}, it holds only their positions there.
 */
public final class BytesColumn extends Column {
  /** A few rows keep their whole dictionary in memory, so it must be small. */
  private static final int MOST_DICTIONARY_BYTES = 128 << 10;

  /** Those of the dictionary, if there is one. */
  private byte[] data;

  private int[] offsets;

  private @Nullable BytesColumn dictionary;
  private int @Nullable [] codes;

  /** Only a dictionary has these. */
  private long @Nullable [] entryHashes;

  private int longest;

  public BytesColumn(int capacity, int bytes) {
    this(new byte[bytes], new int[capacity + 1], 0);
  }

  BytesColumn(byte[] data, int[] offsets, int size) {
    this.data = data;
    this.offsets = offsets;
    this.size = size;
  }

  @Override
  public Column asDictionary() {
    if (dictionary != null || size == 0 || byteSize() > MOST_DICTIONARY_BYTES) {
      return this;
    }
    int widest = 0;
    for (int row = 0; row < size; row++) {
      widest = Math.max(widest, offsets[row + 1] - offsets[row]);
    }
    // One long value would make every batch seem large.
    if (widest > 4 * byteSize() / size + 32) {
      return this;
    }
    BytesColumn entries = new BytesColumn(data, offsets, size);
    entries.longest = widest;
    entries.nulls = nulls;
    long[] hashes = new long[size];
    Arrays.setAll(hashes, this::hashValue);
    entries.entryHashes = hashes;
    BytesColumn coded = new BytesColumn(data, offsets, size);
    coded.nulls = nulls;
    coded.dictionary = entries;
    coded.codes = Batch.allRows(size);
    return coded;
  }

  /** The column that {@link #codes} points into, which may hold a value more than once. */
  public @Nullable BytesColumn dictionary() {
    return dictionary;
  }

  /** For each row that is not null, its position in the dictionary. It may be longer than that. */
  public int[] codes() {
    return requireNonNull(codes);
  }

  /** The same values with no dictionary, and with no marks for nulls. */
  BytesColumn plain() {
    if (codes == null) {
      return this;
    }
    BytesColumn plain = new BytesColumn(size, 0);
    for (int row = 0; row < size; row++) {
      plain.addBytes(data, offsets[codes[row]], offsets[codes[row] + 1]);
    }
    return plain;
  }

  private void dropDictionary() {
    BytesColumn plain = plain();
    data = plain.data;
    offsets = plain.offsets;
    dictionary = null;
    codes = null;
  }

  byte[] data() {
    return data;
  }

  int[] offsets() {
    return offsets;
  }

  /** True only if no value has a byte outside ASCII. */
  public boolean isAscii() {
    int end = offsets[dictionary == null ? size : dictionary.size];
    long seen = 0;
    int at = 0;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      seen |= Hashes.word(data, at);
    }
    return ((seen | Hashes.lastWord(data, at, end)) & 0x8080808080808080L) == 0;
  }

  private int entry(int row) {
    return codes == null ? row : codes[row];
  }

  public Bytes getBytes(int row) {
    int entry = entry(row);
    return new Bytes(data, offsets[entry], offsets[entry + 1]);
  }

  public void addBytes(Bytes value) {
    addBytes(value.array(), value.start(), value.end());
  }

  public void addBytes(byte[] array, int start, int end) {
    if (codes != null) {
      dropDictionary();
    }
    int used = offsets[size];
    int length = end - start;
    if (length > data.length - used) {
      // Guesses that the rows still to come are like those so far.
      long expected = ((long) used + length) * offsets.length / (size + 1);
      data =
          Arrays.copyOf(
              data,
              grown(Math.max(data.length, (int) Math.min(expected, 1 << 20) / 2), used + length));
    }
    if (size + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, grown(offsets.length, size + 2));
    }
    if (length <= 2 * Long.BYTES
        && start + 2 * Long.BYTES <= array.length
        && used + 2 * Long.BYTES <= data.length) {
      // Two words cost less than the call. What they copy too much lies past the last value.
      long second = Hashes.word(array, start + Long.BYTES);
      Hashes.setWord(data, used, Hashes.word(array, start));
      Hashes.setWord(data, used + Long.BYTES, second);
    } else {
      System.arraycopy(array, start, data, used, length);
    }
    offsets[++size] = used + length;
  }

  @Override
  public void hashInto(long[] hashes) {
    for (int row = 0; row < size; row++) {
      hashes[row] = Hashes.mix(hashes[row], isNull(row) ? NULL_HASH : hashValue(row));
    }
  }

  @Override
  public long sortPrefix(int row) {
    return getBytes(row).firstWord() ^ Long.MIN_VALUE;
  }

  @Override
  public Column emptyCopy(int capacity) {
    return new BytesColumn(capacity, 0);
  }

  /** With a dictionary, as if each row had its longest value: dropping it must not surprise. */
  @Override
  public long byteSize() {
    return 4L * size + (dictionary == null ? offsets[size] : (long) size * dictionary.longest);
  }

  @Override
  Object value(int row) {
    return getBytes(row);
  }

  @Override
  void addValue(Object value) {
    addBytes((Bytes) value);
  }

  @Override
  void addBlank() {
    if (codes == null) {
      addBytes(data, 0, 0);
    } else {
      reserveCodes(1)[size++] = 0;
    }
  }

  /** Whether rows of {@code source} can be added as codes. An empty column takes its dictionary. */
  private boolean sharesDictionary(BytesColumn source) {
    if (size == 0 && codes == null && source.dictionary != null) {
      codes = new int[offsets.length - 1];
      dictionary = source.dictionary;
      data = source.data;
      offsets = source.offsets;
    }
    return codes != null && Objects.equals(dictionary, source.dictionary);
  }

  private int[] reserveCodes(int more) {
    if (size + more > codes().length) {
      codes = Arrays.copyOf(codes(), grown(codes().length, size + more));
    }
    return codes();
  }

  @Override
  void copyValue(Column source, int row) {
    BytesColumn input = (BytesColumn) source;
    int entry = input.entry(row);
    if (sharesDictionary(input)) {
      reserveCodes(1)[size++] = entry;
    } else {
      addBytes(input.data, input.offsets[entry], input.offsets[entry + 1]);
    }
  }

  @Override
  void copyValues(Column source, int[] rows, int from, int to) {
    BytesColumn input = (BytesColumn) source;
    if (sharesDictionary(input)) {
      int[] own = reserveCodes(to - from);
      int[] given = input.codes();
      for (int i = from, shift = size - from; i < to; i++) {
        own[i + shift] = given[rows[i]];
      }
      size += to - from;
      return;
    }
    for (int i = from; i < to; i++) {
      int entry = input.entry(rows[i]);
      addBytes(input.data, input.offsets[entry], input.offsets[entry + 1]);
    }
  }

  @Override
  void copyRange(Column source, int from, int to) {
    BytesColumn input = (BytesColumn) source;
    if (sharesDictionary(input)) {
      System.arraycopy(input.codes(), from, reserveCodes(to - from), size, to - from);
      size += to - from;
    } else if (codes != null || input.codes != null) {
      super.copyRange(source, from, to);
    } else {
      int used = offsets[size];
      int start = input.offsets[from];
      int length = input.offsets[to] - start;
      if (length > data.length - used) {
        data = Arrays.copyOf(data, grown(data.length, used + length));
      }
      if (size + to - from >= offsets.length) {
        offsets = Arrays.copyOf(offsets, grown(offsets.length, size + to - from + 1));
      }
      System.arraycopy(input.data, start, data, used, length);
      for (int row = from; row < to; row++) {
        offsets[++size] = used + input.offsets[row + 1] - start;
      }
    }
  }

  @Override
  long hashValue(int row) {
    return dictionary == null
        ? Hashes.of(data, offsets[row], offsets[row + 1])
        : requireNonNull(dictionary.entryHashes)[codes()[row]];
  }

  @Override
  int compareValues(int row, Column other, int otherRow) {
    return getBytes(row).compareTo(((BytesColumn) other).getBytes(otherRow));
  }

  @Override
  boolean equalValues(int row, Column other, int otherRow) {
    return getBytes(row).equals(((BytesColumn) other).getBytes(otherRow));
  }
}
