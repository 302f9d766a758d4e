package dev.rafter.transforms.format.text;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.sdk.type.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** Cuts a stream into {@link LineBlock}s. */
final class LineStream implements Closeable {
  static final int MAX_LINE_BYTES = 64 << 20;
  private static final int USUAL_BUFFER_BYTES = 1 << 20;
  private static final Bytes BYTE_ORDER_MARK = Bytes.of("\uFEFF");

  private static final List<Bytes> UTF_16_MARKS =
      Stream.of(StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)
          .map(order -> Bytes.of("\uFEFF".getBytes(order)))
          .toList();

  private final InputStream in;
  private final LineBlock block;
  private int position;
  private int limit;
  private boolean ended;

  /** 0 if it is not known. */
  private long nextNumber;

  /** {@code offset} is where the stream stands in its file. */
  LineStream(InputStream in, long offset, long expectedBytes, LineBlock block) {
    this.in = in;
    this.block = block;
    nextNumber = offset == 0 ? 1 : 0;
    block.fileOffset = offset;
    block.data =
        new byte[(int) Math.min(USUAL_BUFFER_BYTES, expectedBytes + 4096) + LineBlock.CHUNK];
  }

  /** Where the next line starts in the file. */
  long offset() {
    return block.fileOffset + position;
  }

  /** Skips lines, and says how many there were. */
  @CanIgnoreReturnValue
  long skip(long lines) throws IOException {
    long skipped = 0;
    while (skipped < lines && next(Long.MAX_VALUE, lines - skipped)) {
      skipped += block.count;
    }
    return skipped;
  }

  /**
   * Fills the block with at most {@code most} lines that start before {@code end}, if there are
   * any.
   */
  boolean next(long end, long most) throws IOException {
    boolean first = offset() == 0;
    boolean starved = limit - position <= capacity() / 2;
    while (offset() < end && most > 0) {
      if (starved && !ended) {
        fill();
      }
      // Whether a CR is half of a CRLF is not known until the next byte is here.
      int usable = !ended && block.data[limit - 1] == '\r' ? limit - 1 : limit;
      position =
          block.index(
              position,
              Ints.saturatedCast(end - block.fileOffset),
              usable,
              Ints.saturatedCast(most));
      if (block.count > 0) {
        if (first && block.line(0).startsWith(BYTE_ORDER_MARK)) {
          block.starts[0] += BYTE_ORDER_MARK.length();
        }
        if (first && UTF_16_MARKS.stream().anyMatch(block.line(0)::startsWith)) {
          throw new IOException("it starts as UTF-16 text does; " + Misfits.ENCODING_ADVICE);
        }
        block.firstNumber = nextNumber;
        nextNumber += nextNumber > 0 ? block.count : 0;
        return true;
      }
      if (ended) {
        break;
      }
      starved = true;
    }
    return false;
  }

  private int capacity() {
    return block.data.length - LineBlock.CHUNK;
  }

  private void fill() throws IOException {
    int held = limit - position;
    if (held >= MAX_LINE_BYTES) {
      throw new IOException("the line at byte " + offset() + " is longer than the limit of 64 MB");
    }
    byte[] data =
        held == capacity()
            ? new byte[Math.min(MAX_LINE_BYTES, held * 2) + LineBlock.CHUNK]
            : block.data;
    System.arraycopy(block.data, position, data, 0, held);
    block.data = data;
    block.fileOffset += position;
    position = 0;
    limit = held + in.readNBytes(data, held, capacity() - held);
    ended = limit < capacity();
    if (ended && block.fileOffset == 0 && new Bytes(data, 0, limit).equals(BYTE_ORDER_MARK)) {
      limit = 0;
    }
    if (ended && limit > 0 && data[limit - 1] != '\n') {
      data[limit++] = '\n';
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
