package dev.hivespeedy.e2e.operator;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.hivespeedy.e2e.servers.Project;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The operator's class path, and an archive of its classes that halves a start. The first replica
 * after a build writes the archive when it ends.
 */
final class OperatorClasses {
  private static final Path ARCHIVE = Project.distribution().resolve("operator.jsa");
  private static final Path UNFINISHED = ARCHIVE.resolveSibling("operator.next");
  private static final Path CLAIM = ARCHIVE.resolveSibling("operator.claim");

  /** The JVM option that makes a replica write the archive. */
  static final String RECORD = "-XX:ArchiveClassesAtExit=" + UNFINISHED;

  private static final List<String> PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .filter(entry -> !entry.endsWith("test-classes") && Files.exists(Path.of(entry)))
          .toList();

  private OperatorClasses() {}

  static String path() {
    return String.join(File.pathSeparator, PATH);
  }

  /** The JVM archives classes only from jars, which {@code mvn test} does not make. */
  static List<String> archiveOptions() throws IOException {
    if (!PATH.stream().allMatch(entry -> entry.endsWith(".jar"))) {
      return List.of();
    }
    if (Files.exists(ARCHIVE)) {
      return List.of("-XX:SharedArchiveFile=" + ARCHIVE);
    }
    return CLAIM.toFile().createNewFile() ? List.of(RECORD) : List.of();
  }

  /** Ends the replica that records. SIGKILL would give it no time to write. */
  static void finishArchive(Process recorder) {
    recorder.destroy();
    boolean ended = recorder.onExit().completeOnTimeout(null, 1, MINUTES).join() != null;
    try {
      if (ended && Files.exists(UNFINISHED)) {
        Files.move(UNFINISHED, ARCHIVE, ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
