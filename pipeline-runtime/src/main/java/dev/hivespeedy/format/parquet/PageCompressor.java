package dev.hivespeedy.format.parquet;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.BytesOutput;
import dev.hivespeedy.format.codec.Compressor;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Compresses Parquet's pages with our codecs. Parquet's own use Hadoop's, which accept no
 * compression level without libhadoop.
 */
final class PageCompressor implements BytesInputCompressor {
  private final CompressionCodecName name;
  private final Compressor compressor;
  private final Bytes plain = new Bytes();
  private final Bytes compressed = new Bytes();

  PageCompressor(Encoding encoding) {
    name =
        switch (encoding.compression()) {
          case NONE -> CompressionCodecName.UNCOMPRESSED;
          case GZIP -> CompressionCodecName.GZIP;
          case SNAPPY -> CompressionCodecName.SNAPPY;
          case LZ4 -> CompressionCodecName.LZ4_RAW;
          case ZSTD -> CompressionCodecName.ZSTD;
          case DEFLATE ->
              throw new IllegalArgumentException("Parquet files have no Deflate; use Gzip");
        };
    compressor = Compressor.of(encoding.compression(), encoding.compressionLevel());
  }

  /** The result is valid until the next call, as with Parquet's own compressors. */
  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    plain.clear();
    compressed.clear();
    page.writeAllTo(new BytesOutput(plain));
    compressor.compress(plain, compressed);
    return BytesInput.from(compressed.array(), 0, compressed.size());
  }

  @Override
  public CompressionCodecName getCodecName() {
    return name;
  }

  @Override
  public void release() {
    compressor.close();
  }
}
