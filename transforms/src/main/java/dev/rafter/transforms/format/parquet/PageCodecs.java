package dev.rafter.transforms.format.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Decompresses Snappy from array to array, where Parquet's codec copies a page three times. */
final class PageCodecs extends CodecFactory {
  PageCodecs() {
    super(new Configuration(false), 0);
  }

  @Override
  public BytesDecompressor getDecompressor(CompressionCodecName codec) {
    return codec == CompressionCodecName.SNAPPY ? new SnappyPages() : super.getDecompressor(codec);
  }

  private static final class SnappyPages extends BytesDecompressor {
    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      if (size == 0) {
        return BytesInput.empty();
      }
      ByteBuffer input = LeafReader.buffer(page);
      int start = input.arrayOffset() + input.position();
      // The library writes as much as the page says that it holds, whatever room there is.
      if (Snappy.uncompressedLength(input.array(), start, input.remaining()) != size) {
        throw new IOException("a page is not as long as its header says");
      }
      byte[] output = new byte[size];
      Snappy.uncompress(input.array(), start, input.remaining(), output, 0);
      return BytesInput.from(output);
    }

    @Override
    public void decompress(ByteBuffer input, int length, ByteBuffer output, int size) {
      throw new UnsupportedOperationException("pages are read into the heap");
    }

    @Override
    public void release() {}
  }
}
