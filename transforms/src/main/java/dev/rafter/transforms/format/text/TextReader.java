package dev.rafter.transforms.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.Task;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import dev.rafter.transforms.store.Topic;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.util.OptionalLong;
import org.apache.commons.io.input.ReaderInputStream;

/** Reads a file of lines, compressed as its name says. A line belongs to the split it starts in. */
public record TextReader(LineDecoder decoder, int headerLines, int footerLines, String charset)
    implements FormatReader {
  private static final double USUAL_COMPRESSION = 5;
  private static final double USUAL_MESSAGE_BYTES = 100;

  public static TextReader of(LineDecoder decoder) {
    return new TextReader(decoder, 0, 0, UTF_8.name());
  }

  @Override
  public boolean isSplittable(String path) {
    return !CompressedText.isCompressed(path) && footerLines == 0 && charset.equals(UTF_8.name());
  }

  @Override
  public double expansion(String path) {
    return Topic.isAt(path)
        ? USUAL_MESSAGE_BYTES
        : CompressedText.isCompressed(path) ? USUAL_COMPRESSION : 1;
  }

  /** Judges by the length of the first lines. */
  @Override
  public OptionalLong countRows(StoredFile file) throws IOException {
    if (Topic.isAt(file.path())) {
      return OptionalLong.of(file.size());
    }
    try (LineStream lines =
        open(file, 0, new LineBlock(file.path(), LineBlock.NONE, LineBlock.NONE, 256), 1 << 15)) {
      long sample = lines.skip(256);
      return OptionalLong.of(
          sample < 256
              ? sample
              : (long)
                  ((double) file.size()
                      * expansion(file.path())
                      * (double) sample
                      / (double) lines.offset()));
    }
  }

  @Override
  public void read(ReadRequest request, Task task, BatchSink output) throws IOException {
    LineBlock block =
        new LineBlock(request.path(), decoder.delimiter(), decoder.escape(), task.batchRows());
    if (Topic.isAt(request.path())) {
      readMessages(request, block, task, output);
      return;
    }
    long start = request.start();
    long end = isSplittable(request.path()) ? request.end() : Long.MAX_VALUE;
    long size = request.end() - start;
    long remaining = Long.MAX_VALUE;
    if (footerLines > 0 || (headerLines > 0 && start > 0)) {
      try (LineStream lines = open(request.file(), 0, block, size)) {
        lines.skip(headerLines);
        start = start > 0 ? Math.max(start, lines.offset()) : 0;
        remaining = footerLines > 0 ? lines.skip(Long.MAX_VALUE) - footerLines : remaining;
      }
    }
    if (start >= end) {
      return;
    }
    try (LineStream lines = open(request.file(), Math.max(0, start - 1), block, size)) {
      lines.skip(start > 0 ? 1 : headerLines);
      block.startsRows = start == 0;
      while (!output.isSatisfied() && lines.next(end, remaining)) {
        remaining -= block.count();
        output.accept(decoder.decode(block, request, task));
        block.startsRows = false;
      }
    }
  }

  /** A value is one record, whatever line ends it holds; one at its end is not part of it. */
  private void readMessages(ReadRequest request, LineBlock block, Task task, BatchSink output)
      throws IOException {
    if (headerLines > 0 || footerLines > 0 || !charset.equals(UTF_8.name())) {
      throw RafterException.unsupported(
          "a header, a footer or an encoding other than UTF-8 in a topic");
    }
    Runnable flush =
        () -> {
          try {
            if (block.count > 0) {
              output.accept(decoder.decode(block, request, task));
            }
            block.count = 0;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    Topic.at(request.path())
        .read(
            new Topic.Partition(
                Integer.parseInt(request.file().name()),
                Math.max(request.start(), request.file().firstOffset()),
                request.end()),
            value -> {
              int length = value.length;
              while (length > 0 && (value[length - 1] == '\n' || value[length - 1] == '\r')) {
                length--;
              }
              if (!block.addRecord(value, length)) {
                flush.run();
              }
              return !output.isSatisfied();
            });
    flush.run();
  }

  private LineStream open(StoredFile file, long offset, LineBlock block, long size)
      throws IOException {
    SeekableByteChannel channel = Store.open(file.path());
    try {
      InputStream in = CompressedText.open(file.path(), channel.position(offset));
      if (!charset.equals(UTF_8.name())) {
        in =
            ReaderInputStream.builder()
                .setReader(new InputStreamReader(in, charset))
                .setCharset(UTF_8)
                .get();
      }
      return new LineStream(in, offset, (long) ((double) size * expansion(file.path())), block);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }
}
