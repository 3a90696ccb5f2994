package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.format.HivePaths;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Folders of raw files. */
final class RawFolders {
  private RawFolders() {}

  /** All below a folder but those that Hive takes for hidden. */
  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .filter(Files::isRegularFile)
          .filter(path -> HivePaths.isVisible(folder.relativize(path).toString()))
          .sorted()
          .toList();
    }
  }

  /** Links the files into a folder, or copies them if they are on another disk. They may repeat. */
  static Path fill(Path folder, List<Path> files) throws IOException {
    Files.createDirectories(folder);
    for (int i = 0; i < files.size(); i++) {
      Path target = folder.resolve(i + "-" + files.get(i).getFileName());
      try {
        Files.createLink(target, files.get(i));
      } catch (FileSystemException e) {
        Files.copy(files.get(i), target);
      }
    }
    return folder;
  }

  static List<Path> repeated(List<Path> files, int times) {
    return Collections.nCopies(times, files).stream().flatMap(List::stream).toList();
  }
}
