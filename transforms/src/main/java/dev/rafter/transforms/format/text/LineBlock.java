package dev.rafter.transforms.format.text;

import com.google.common.primitives.Ints;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Hashes;
import dev.rafter.transforms.store.Topic;
import java.util.Arrays;

/** Some whole lines in a buffer, with the places where their fields end. */
public final class LineBlock {
  /** Stands for "no delimiter" or "no escape": it equals no byte. */
  public static final int NONE = 256;

  /** The scan reads this many bytes at once, so the buffer has that much to spare. */
  static final int CHUNK = 64;

  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F * ONES;
  private static final long HIGH_BITS = ~LOW_BITS;
  private static final long BELOW_FOURTEEN = (0x80 - 14) * ONES;
  private static final long GATHER_BITS = 0x0102040810204080L;

  private final String path;
  private final int delimiter;
  private final int escape;
  private final int maxLines;

  byte[] data = {};

  /** The position in the file of {@code data[0]}. */
  long fileOffset;

  /** The number of the first line in its file, or 0 if the lines before it were not read. */
  long firstNumber;

  /** Whether the first line is the first of its file that is read as a row. */
  boolean startsRows;

  int count;
  final int[] starts;

  /** Line {@code i}'s fields end at {@code ends[firstField[i]..firstField[i + 1])}. */
  final int[] firstField;

  int[] ends = new int[1024];

  LineBlock(String path, int delimiter, int escape, int maxLines) {
    this.path = path;
    this.delimiter = delimiter;
    this.escape = escape;
    this.maxLines = maxLines;
    this.starts = new int[maxLines + 1];
    this.firstField = new int[maxLines + 1];
  }

  public int count() {
    return count;
  }

  public Bytes line(int line) {
    return new Bytes(data, starts[line], ends[firstField[line + 1] - 1]);
  }

  int fieldCount(int line) {
    return firstField[line + 1] - firstField[line];
  }

  Bytes field(int line, int field) {
    int index = firstField[line] + field;
    return new Bytes(data, field == 0 ? starts[line] : ends[index - 1] + 1, ends[index]);
  }

  /** The place of a line, for a message. */
  public String where(int line) {
    if (Topic.isAt(path)) {
      return path;
    }
    return path
        + (firstNumber > 0
            ? ", line " + (firstNumber + line)
            : ", the line at byte " + (fileOffset + starts[line]));
  }

  /**
   * Finds up to {@code most} lines that start before {@code stop} and end before {@code limit}, and
   * returns where the next one starts. A line ends with LF, CR or both; a CR must not be last.
   */
  int index(int from, int stop, int limit, int most) {
    byte[] bytes = data;
    // Scripts name a line end as the delimiter to read whole lines.
    int cut = delimiter == '\n' || delimiter == '\r' ? NONE : delimiter;
    long delimiters = (cut & 0xFF) * ONES;
    int wanted = Math.min(most, maxLines);
    int lines = 0;
    int fields = 0;
    int lineStart = from;
    for (int chunk = from; chunk < limit && lines < wanted && lineStart < stop; chunk += CHUNK) {
      if (ends.length - fields < CHUNK) {
        ends = Arrays.copyOf(ends, ends.length * 2);
      }
      int[] fieldEnds = ends;
      for (long hits = candidates(bytes, chunk, delimiters, limit); hits != 0; hits &= hits - 1) {
        int at = chunk + Long.numberOfTrailingZeros(hits);
        byte found = bytes[at];
        if (found == cut) {
          fieldEnds[fields] = at;
          fields += escape != NONE && isEscaped(bytes, lineStart, at, escape) ? 0 : 1;
        } else if ((found == '\n' || found == '\r') && at >= lineStart) {
          fieldEnds[fields++] = at;
          starts[lines++] = lineStart;
          firstField[lines] = fields;
          lineStart = at + (found == '\r' && bytes[at + 1] == '\n' ? 2 : 1);
          if (lines == wanted || lineStart >= stop) {
            break;
          }
        }
      }
    }
    count = lines;
    return lineStart;
  }

  /** One bit for each byte of a chunk that is the delimiter or might end a line. */
  private static long candidates(byte[] bytes, int chunk, long delimiters, int limit) {
    long bits = 0;
    for (int i = 0; i < CHUNK; i += Long.BYTES) {
      long word = Hashes.word(bytes, chunk + i);
      long difference = word ^ delimiters;
      long notDelimiter = ((difference & LOW_BITS) + LOW_BITS) | difference;
      long notControl = ((word & LOW_BITS) + BELOW_FOURTEEN) | word;
      long hits = (~(notDelimiter & notControl) & HIGH_BITS) >>> 7;
      bits |= ((hits * GATHER_BITS) >>> 56) << i;
    }
    return limit - chunk < CHUNK ? bits & ((1L << (limit - chunk)) - 1) : bits;
  }

  static boolean isEscaped(byte[] bytes, int start, int at, int escape) {
    int before = at;
    while (before > start && bytes[before - 1] == escape) {
      before--;
    }
    return (at - before) % 2 == 1;
  }

  /** Appends a record that may hold line ends, and says whether the block has room for more. */
  boolean addRecord(byte[] bytes, int length) {
    int start = count == 0 ? 0 : ends[firstField[count] - 1];
    data =
        com.google.common.primitives.Bytes.ensureCapacity(
            data, start + length + CHUNK, data.length);
    System.arraycopy(bytes, 0, data, start, length);
    int fields = firstField[count];
    for (int at = start; at <= start + length; at++) {
      if (at == start + length || (data[at] == delimiter && !isEscaped(data, start, at, escape))) {
        ends = Ints.ensureCapacity(ends, fields + 1, fields);
        ends[fields++] = at;
      }
    }
    starts[count++] = start;
    firstField[count] = fields;
    return count < maxLines && start + length < Batch.MAX_BYTES;
  }
}
