package dev.hivespeedy.format.raw;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A raw file's text as UTF-8, from under whatever layers of compression and encoding it has. */
final class TextStream implements AutoCloseable {
  /** Firehose, for one, compresses again what CloudWatch Logs has compressed. */
  private static final int MAX_LAYERS = 3;

  private final List<String> layers = new ArrayList<>();
  private InputStream stream;
  private boolean opened;
  private boolean beginsWithBinary;

  TextStream(InputStream stored) {
    stream = new StoredStream(stored);
  }

  /** Reads all that is asked for, short of the end or damage. After the end, returns -1. */
  int read(byte[] into, int offset, int length) throws DamagedFileException {
    try {
      while (!opened) {
        peelLayer();
      }
      return stream.read(into, offset, length);
    } catch (IOException e) {
      throw new DamagedFileException(
          "its %s data is damaged: %s".formatted(String.join(" or ", layers), e.getMessage()));
    }
  }

  /** Known after the first read. Records may still follow. */
  boolean beginsWithBinary() {
    return beginsWithBinary;
  }

  private void peelLayer() throws IOException, DamagedFileException {
    FullReadStream outer = new FullReadStream(stream);
    FileSignature form = FileSignature.of(outer.head());
    stream =
        switch (form) {
          case JSON, TEXT, BINARY -> outer;
          case GZIP -> layers.isEmpty() ? new WholeGzipStream(outer) : new GzipStream(outer);
          case ZSTD -> new ZstdInputStreamNoFinalizer(outer);
          case BZIP2 -> new Bzip2Stream(outer);
          case UTF_16LE -> new Utf16Stream(outer, ByteOrder.LITTLE_ENDIAN);
          case UTF_16BE -> new Utf16Stream(outer, ByteOrder.BIG_ENDIAN);
          default ->
              throw new DamagedFileException(
                  "it is %s, not JSON (plain, gzip, zstd or bzip2)".formatted(form.label));
        };
    beginsWithBinary = form == FileSignature.BINARY;
    opened = form == FileSignature.JSON || form == FileSignature.TEXT || beginsWithBinary;
    if (!opened) {
      layers.add(form.label);
    }
    if (layers.size() > MAX_LAYERS) {
      throw new DamagedFileException("it has more than " + MAX_LAYERS + " layers of compression");
    }
  }

  @Override
  public void close() {
    try {
      stream.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
