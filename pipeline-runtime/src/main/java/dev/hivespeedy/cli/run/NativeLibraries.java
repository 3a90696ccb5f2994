package dev.hivespeedy.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jpountz.lz4.LZ4Factory;
import org.apache.flink.util.FileUtils;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyLoader;

/**
 * Snappy and LZ4 unpack their native code to temporary files, and every killed process would leave
 * them. A library that is loaded needs its file no more.
 */
final class NativeLibraries {
  private static final Path MAPPED_FILES = Path.of("/proc/self/maps");
  private static final Pattern UNPACKED_LZ4 = Pattern.compile(" (/.*/liblz4-java-\\d+\\.so)$");

  private NativeLibraries() {}

  /** Only Linux tells which file is this process's. Elsewhere LZ4 deletes old ones as it loads. */
  static void loadLz4() throws IOException {
    LZ4Factory.nativeInstance();
    if (Files.isReadable(MAPPED_FILES)) {
      for (String line : new String(Files.readAllBytes(MAPPED_FILES), UTF_8).lines().toList()) {
        Matcher file = UNPACKED_LZ4.matcher(line);
        if (file.find()) {
          Files.deleteIfExists(Path.of(file.group(1)));
          Files.deleteIfExists(Path.of(file.group(1) + ".lck"));
        }
      }
    }
  }

  /** Not in the state folder, whose file system may not allow code. */
  static void loadSnappy() throws IOException {
    if (System.getProperty(SnappyLoader.KEY_SNAPPY_TEMPDIR) != null) {
      return;
    }
    Path folder = Files.createTempDirectory("speedy-snappy");
    System.setProperty(SnappyLoader.KEY_SNAPPY_TEMPDIR, folder.toString());
    try {
      Snappy.maxCompressedLength(0);
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }
}
