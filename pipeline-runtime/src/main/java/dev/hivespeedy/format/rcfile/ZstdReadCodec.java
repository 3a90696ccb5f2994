package dev.hivespeedy.format.rcfile;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.hivespeedy.api.Compression;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionInputStream;
import org.apache.hadoop.io.compress.Decompressor;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.jspecify.annotations.Nullable;

/**
 * Replaces Hadoop's zstd codec when Hive's reader reads an RCFile, because that codec needs
 * libhadoop.
 */
final class ZstdReadCodec extends DefaultCodec {
  /** Empty settings under which Hadoop's class name leads to this class. */
  static Configuration newSettings() {
    return new Configuration(false) {
      @Override
      public Class<?> getClassByName(String name) throws ClassNotFoundException {
        return name.equals(Codec.hadoopClass(Compression.ZSTD))
            ? ZstdReadCodec.class
            : super.getClassByName(name);
      }
    };
  }

  @Override
  public CompressionInputStream createInputStream(InputStream in, Decompressor unused)
      throws IOException {
    return new Sections(in);
  }

  /** Inflates a section whole: Hive closes no stream, so none may hold on to native memory. */
  private static final class Sections extends CompressionInputStream {
    private @Nullable InputStream section;

    Sections(InputStream in) throws IOException {
      super(in);
    }

    /** Hive calls this before it puts the next section's bytes in place. */
    @Override
    public void resetState() {
      section = null;
    }

    @Override
    public int read() throws IOException {
      return section().read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return section().read(into, offset, length);
    }

    private InputStream section() throws IOException {
      if (section == null) {
        try (var frames = new ZstdInputStreamNoFinalizer(in)) {
          section = new ByteArrayInputStream(frames.readAllBytes());
        }
      }
      return section;
    }
  }
}
