package dev.hivespeedy.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyLoader;

/** Snappy unpacks its native code to a temporary file, and every killed process would leave one. */
final class SnappyLibrary {
  private SnappyLibrary() {}

  /** Not in the state folder, whose file system may not allow code. */
  static void loadAndDelete() throws IOException {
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
