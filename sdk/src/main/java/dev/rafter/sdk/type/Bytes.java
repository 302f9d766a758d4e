package dev.rafter.sdk.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A view of part of a byte array that no one changes: a binary value, or text as UTF-8. */
public final class Bytes implements Comparable<Bytes>, Serializable {
  private static final long serialVersionUID = 1;
  public static final Bytes EMPTY = of(new byte[0]);

  private final byte[] array;
  private final int start;
  private final int end;

  public Bytes(byte[] array, int start, int end) {
    this.array = array;
    this.start = start;
    this.end = end;
  }

  public static Bytes of(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  public static Bytes of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public byte[] array() {
    return array;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int length() {
    return end - start;
  }

  public byte at(int index) {
    return array[start + index];
  }

  public Bytes slice(int from, int to) {
    return new Bytes(array, start + from, start + to);
  }

  public byte[] copy() {
    return Arrays.copyOfRange(array, start, end);
  }

  /** The first position at or after {@code from} where {@code part} stands, or -1. */
  public int indexOf(Bytes part, int from) {
    if (part.length() == 0) {
      return from <= length() ? from : -1;
    }
    for (int i = find(part.at(0), from);
        i <= length() - part.length();
        i = find(part.at(0), i + 1)) {
      if (equal(array, start + i, start + i + part.length(), part.array, part.start, part.end)) {
        return i;
      }
    }
    return -1;
  }

  /** The first position at or after {@code from} that holds {@code wanted}, or else the length. */
  public int find(byte wanted, int from) {
    long ones = 0x0101010101010101L;
    for (int i = start + from; i < end; i += Long.BYTES) {
      long difference =
          Hashes.lastWord(array, i, Math.min(end, i + Long.BYTES)) ^ ((wanted & 0xFF) * ones);
      long hits = (difference - ones) & ~difference & (ones << 7);
      if (hits != 0) {
        return Math.min(end, i + Long.numberOfTrailingZeros(hits) / Byte.SIZE) - start;
      }
    }
    return length();
  }

  public boolean startsWith(Bytes prefix) {
    return prefix.length() <= length() && slice(0, prefix.length()).equals(prefix);
  }

  public boolean endsWith(Bytes suffix) {
    return suffix.length() <= length()
        && slice(length() - suffix.length(), length()).equals(suffix);
  }

  /** The number of code points. */
  public int characters() {
    int count = 0;
    for (int i = start; i < end; i++) {
      count += (array[i] & 0xC0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  /**
   * The position {@code count} code points after {@code from}, or the length if there are fewer.
   */
  public int skipCharacters(int from, long count) {
    int i = start + from;
    for (long left = count; left > 0 && i < end; left--) {
      do {
        i++;
      } while (i < end && (array[i] & 0xC0) == 0x80);
    }
    return i - start;
  }

  public Bytes withoutTrailingSpaces() {
    int last = end;
    while (last > start && array[last - 1] == ' ') {
      last--;
    }
    return new Bytes(array, start, last);
  }

  /** As {@link Arrays#equals}, whose set-up costs more than comparing a short key. */
  public static boolean equal(byte[] a, int aStart, int aEnd, byte[] b, int bStart, int bEnd) {
    int length = aEnd - aStart;
    if (length != bEnd - bStart) {
      return false;
    }
    if (length > 2 * Long.BYTES) {
      return Arrays.equals(a, aStart, aEnd, b, bStart, bEnd);
    }
    int first = Math.min(length, Long.BYTES);
    return Hashes.lastWord(a, aStart, aStart + first) == Hashes.lastWord(b, bStart, bStart + first)
        && Hashes.lastWord(a, aStart + first, aEnd) == Hashes.lastWord(b, bStart + first, bEnd);
  }

  @Override
  public int compareTo(Bytes other) {
    long first = firstWord();
    long otherFirst = other.firstWord();
    return first != otherFirst
        ? Long.compareUnsigned(first, otherFirst)
        : Arrays.compareUnsigned(array, start, end, other.array, other.start, other.end);
  }

  /** The first eight bytes, padded with zeros, as an unsigned number that sorts as they do. */
  public long firstWord() {
    return Long.reverseBytes(Hashes.lastWord(array, start, Math.min(end, start + Long.BYTES)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that
        && equal(array, start, end, that.array, that.start, that.end);
  }

  @Override
  public int hashCode() {
    return (int) Hashes.mix(0, Hashes.of(array, start, end));
  }

  @Override
  public String toString() {
    return new String(array, start, length(), UTF_8);
  }
}
