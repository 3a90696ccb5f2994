package dev.hivespeedy.e2e.pipeline;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.hivespeedy.e2e.servers.Locks;
import dev.hivespeedy.e2e.servers.Programs;
import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * The classes of one run on MinIO, parsed and verified, for the JVM to map. The tests start speedy
 * dozens of times, and loading classes is half of a short run.
 */
final class ClassArchive {
  /** Each build empties this folder, so the archive is never older than the jars. */
  private static final Path FOLDER = Project.distribution();

  private static final Path FILE = FOLDER.resolve("tests.jsa");

  private ClassArchive() {}

  /** The JVM option that uses the archive, which the first caller makes; none without MinIO. */
  static String option() throws IOException {
    if (Programs.find("minio").isEmpty()) {
      return "";
    }
    Path archive =
        Locks.holding(FOLDER.resolve("tests.lock"), () -> Files.exists(FILE) ? FILE : record());
    return "-XX:SharedArchiveFile=" + relative(archive);
  }

  private static Path record() throws IOException {
    Path logs = Files.createDirectories(Project.output().resolve("speedy"));
    Input input = Input.appLogs(1, 10, 2);
    var site = new Site(Site.Kind.MINIO, Files.createTempDirectory(logs, "archive-"), input);
    site.upload("app", input);
    Path next = FOLDER.resolve("tests.next");
    String option = "-XX:ArchiveClassesAtExit=" + relative(next);
    try (var run =
        new Speedy(
            Speedy.quickly(option),
            logs,
            "archive",
            Map.of(),
            "run",
            "--once",
            "-f",
            site.file())) {
      run.end().expect(0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("while making " + FILE);
    }
    return Files.move(next, FILE, ATOMIC_MOVE);
  }

  /** The launcher splits options at spaces, which the checkout's path may have. */
  private static Path relative(Path file) {
    return Path.of("").toAbsolutePath().relativize(file);
  }
}
