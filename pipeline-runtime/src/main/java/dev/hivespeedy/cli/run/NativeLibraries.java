package dev.hivespeedy.cli.run;

import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.github.luben.zstd.util.Native;
import java.util.List;
import net.jpountz.lz4.LZ4Factory;
import org.slf4j.LoggerFactory;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * Loads the codecs' native libraries when a run starts.
 *
 * <p>Each codec unpacks its library into the temporary folder at its first use. If the folder were
 * full by then, the codec would stay broken until the process ends, even after room was made.
 */
final class NativeLibraries {
  /** The four libraries take about half of this. */
  private static final long BYTES_TO_UNPACK = 4 << 20;

  private static final List<Runnable> LOADERS =
      List.of(
          LZ4Factory::nativeInstance,
          () -> Snappy.maxCompressedLength(0),
          Native::load,
          () -> new LibdeflateDecompressor().close());

  private NativeLibraries() {}

  static void load() {
    TemporaryFolder.system().requireRoom(BYTES_TO_UNPACK);
    for (Runnable loader : LOADERS) {
      try {
        loader.run();
      } catch (LinkageError | SnappyError | RuntimeException e) {
        // A codec that lacks a library for this platform matters only to a table that uses it.
        LoggerFactory.getLogger(NativeLibraries.class).debug("Cannot load a codec", e);
      }
    }
  }
}
