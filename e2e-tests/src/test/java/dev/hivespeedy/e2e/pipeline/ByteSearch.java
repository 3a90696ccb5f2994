package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import org.apache.commons.io.function.IOFunction;
import org.xerial.snappy.SnappyFramedInputStream;

/** Shows all that a file holds, without knowing its format. */
public final class ByteSearch {
  /** The codecs of staged files, of rejects and table files, and of Flink, by their first bytes. */
  private static final Map<String, IOFunction<InputStream, InputStream>> CODECS =
      Map.of(
          "\u0004\"M\u0018", in -> new LZ4FrameInputStream(in, /* readSingleFrame= */ true),
          "(\u00b5/\u00fd", ZstdInputStream::new,
          "\u001f\u008b\b", GZIPInputStream::new,
          "\u00ff\u0006\0\0sNaPpY", SnappyFramedInputStream::new);

  private ByteSearch() {}

  /** The bytes as text, and then each compressed stream that begins anywhere in them, in turn. */
  public static String unpacked(byte[] bytes) {
    String text = new String(bytes, ISO_8859_1);
    var all = new StringBuilder(text);
    CODECS.forEach(
        (magic, codec) -> {
          for (int at = text.indexOf(magic); at >= 0; at = text.indexOf(magic, at + 1)) {
            all.append(unpacked(decompress(codec, bytes, at)));
          }
        });
    return all.toString();
  }

  private static byte[] decompress(
      IOFunction<InputStream, InputStream> codec, byte[] bytes, int at) {
    var out = new ByteArrayOutputStream();
    try (InputStream in = codec.apply(new ByteArrayInputStream(bytes, at, bytes.length - at))) {
      // A read of many bytes could lose those before the stream's end.
      for (int next = in.read(); next >= 0; next = in.read()) {
        out.write(next);
      }
    } catch (IOException | RuntimeException e) {
      // Other bytes follow the stream, or its first bytes matched by chance.
    }
    return out.toByteArray();
  }
}
