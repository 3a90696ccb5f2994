package dev.hivespeedy.cli.run;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;
import org.xerial.snappy.SnappyLoader;

/**
 * This process's own temporary folder.
 *
 * <p>The launcher, {@code bin/speedy}, creates a folder {@code speedy-tmp.XXXXXXXXXX} and makes it
 * {@code java.io.tmpdir}, so every temporary file lands there, whichever library writes it. The
 * process holds a {@link FolderLock} in the folder, and deletes the folder when it exits. After
 * {@code kill -9}, the next command finds the lock free and deletes the folder.
 */
public final class TemporaryFolder {
  /** The launcher sets this property when it has created the folder. */
  private static final String CREATED_BY_LAUNCHER = "speedy.ownTmpdir";

  private static final String NAME_PATTERN = "speedy-tmp.??????????";

  /** A folder that has had no lock for this long is of a process that ended as it started. */
  private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);

  private TemporaryFolder() {}

  /** The folder that the user knows as the temporary folder, in which ours was created. */
  public static WorkFolder system() {
    Path folder = Boolean.getBoolean(CREATED_BY_LAUNCHER) ? parent(own()) : own();
    return new WorkFolder("temporary folder", folder, "-Djava.io.tmpdir in SPEEDY_JAVA_OPTS");
  }

  /**
   * Locks our folder, and deletes those of processes that have ended. A failure is only logged,
   * because many commands need no temporary file.
   */
  public static void claim() {
    if (Boolean.getBoolean(CREATED_BY_LAUNCHER)) {
      Path own = own();
      try {
        FolderLock lock = lock(own);
        // The hook refers to the lock, or the garbage collector would close it.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(own, lock)));
        deleteAbandonedBeside(own);
      } catch (IOException e) {
        LoggerFactory.getLogger(TemporaryFolder.class).debug("Cannot claim {}", own, e);
      }
    }
    if (system().isUnusable()) {
      // Snappy would print a stack trace as it fails to unpack its library. This way it only
      // throws.
      System.setProperty(SnappyLoader.KEY_SNAPPY_DISABLE_BUNDLED_LIBS, "true");
    }
  }

  /** The file gets its name only once it is locked, so that no other process finds it free. */
  static FolderLock lock(Path folder) throws IOException {
    FolderLock lock = Objects.requireNonNull(FolderLock.tryLock(folder.resolve("new-lock")));
    return lock.renamedTo(folder.resolve(FolderLock.FILE_NAME));
  }

  static void deleteAbandonedBeside(Path own) throws IOException {
    try (var folders = Files.newDirectoryStream(parent(own), NAME_PATTERN)) {
      for (Path folder : folders) {
        try {
          if (!folder.equals(own)
              && Files.isDirectory(folder, NOFOLLOW_LINKS)
              && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
            deleteIfAbandoned(folder);
          }
        } catch (IOException e) {
          // Usually another process has just deleted the same folder.
          LoggerFactory.getLogger(TemporaryFolder.class).debug("Cannot delete {}", folder, e);
        }
      }
    }
  }

  private static void deleteIfAbandoned(Path folder) throws IOException {
    Path lockFile = folder.resolve(FolderLock.FILE_NAME);
    if (Files.exists(lockFile)) {
      try (FolderLock lock = FolderLock.tryLock(lockFile)) {
        if (lock != null) {
          delete(folder, lock);
        }
      }
    } else if (FileUtils.isFileOlder(folder.toFile(), Instant.now().minus(TIME_TO_LOCK))) {
      // This fails unless the folder is empty. One with files may be on a disk that has no locks.
      Files.delete(folder);
    }
  }

  /** Deletes the lock's file last, so that the next command finishes what is cut short here. */
  private static void delete(Path folder, FolderLock lock) {
    File[] files = folder.toFile().listFiles((unused, name) -> !name.equals(FolderLock.FILE_NAME));
    for (File file : Objects.requireNonNullElse(files, new File[0])) {
      FileUtils.deleteQuietly(file);
    }
    FileUtils.deleteQuietly(folder.toFile());
    IOUtils.closeQuietly(lock);
  }

  private static Path own() {
    return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
  }

  private static Path parent(Path folder) {
    return Objects.requireNonNull(folder.getParent());
  }
}
