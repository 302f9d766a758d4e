package dev.rafter.transforms.format.parquet;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file with its footer parsed. A large file's footer costs as much as a split's rows, so
 * the reader can be kept for the file's next split. It holds no handle while it waits.
 */
final class OpenFile implements Closeable {
  private static final Cache<StoredFile, Queue<OpenFile>> WAITING =
      CacheBuilder.newBuilder()
          .maximumSize(8)
          .expireAfterAccess(Duration.ofSeconds(30))
          .softValues()
          .build();

  private final Handle handle;
  private final ParquetFileReader reader;
  private boolean isKept;

  private OpenFile(StoredFile file) throws IOException {
    handle = new Handle(file);
    reader =
        ParquetFileReader.open(
            handle,
            HadoopReadOptions.builder(new Configuration(false))
                .usePageChecksumVerification(true)
                .withCodecFactory(new PageCodecs())
                .build());
    // A footer has no checksum. Some writers leave its total at 0, so only a shortfall is damage.
    if (reader.getRecordCount() < declaredRows()) {
      reader.close();
      throw new IOException("its footer is damaged: the row groups have fewer rows than the file");
    }
  }

  /** The footer's own total, which Parquet's reader drops. It has checked the footer's length. */
  private long declaredRows() throws IOException {
    long end = handle.getLength() - Integer.BYTES - ParquetFileWriter.MAGIC.length;
    handle.channel().position(end);
    int length = BytesUtils.readIntLittleEndian(handle);
    handle.channel().position(end - length);
    return Util.readFileMetaData(
            new ByteArrayInputStream(handle.readNBytes(length)), /* skipRowGroups= */ true)
        .getNum_rows();
  }

  static OpenFile of(StoredFile file) throws IOException {
    Queue<OpenFile> waiting = WAITING.getIfPresent(file);
    OpenFile found = waiting == null ? null : waiting.poll();
    return found != null ? found : new OpenFile(file);
  }

  ParquetFileReader reader() {
    return reader;
  }

  /** Has {@link #close} leave the reader for another split. */
  void keep() {
    isKept = true;
  }

  @Override
  public void close() throws IOException {
    if (isKept) {
      isKept = false;
      handle.close();
      WAITING
          .asMap()
          .computeIfAbsent(handle.file, unused -> new ConcurrentLinkedQueue<>())
          .add(this);
    } else {
      reader.close();
    }
  }

  /** Opens the file again if it is used after it was closed. Parquet seeks before it reads. */
  private static final class Handle extends InputStream implements InputFile {
    private final StoredFile file;
    private @Nullable SeekableByteChannel open;

    Handle(StoredFile file) {
      this.file = file;
    }

    private SeekableByteChannel channel() throws IOException {
      if (open == null) {
        open = Store.open(file.path());
      }
      return open;
    }

    @Override
    public long getLength() {
      return file.size();
    }

    @Override
    public SeekableInputStream newStream() {
      return new DelegatingSeekableInputStream(this) {
        @Override
        public long getPos() throws IOException {
          return channel().position();
        }

        @Override
        public void seek(long position) throws IOException {
          channel().position(position);
        }
      };
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return readNBytes(one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return channel().read(ByteBuffer.wrap(buffer, offset, length));
    }

    @Override
    public void close() throws IOException {
      if (open != null) {
        open.close();
        open = null;
      }
    }

    /** Parquet's messages name the file by this, and Rafter's have its path already. */
    @Override
    public String toString() {
      return "it";
    }
  }
}
