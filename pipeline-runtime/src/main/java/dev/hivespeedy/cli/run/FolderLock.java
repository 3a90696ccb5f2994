package dev.hivespeedy.cli.run;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Shows other processes that a folder is in use. The operating system releases the lock when its
 * process ends, however it ends, so a lock that can be taken marks a folder that was left behind.
 */
record FolderLock(Path file, FileChannel channel) implements Closeable {
  static final String FILE_NAME = "lock";

  /** Closing any channel of a file releases the process's lock on it, so none is opened twice. */
  private static final Set<Path> OPEN_FILES = ConcurrentHashMap.newKeySet();

  /** Locks the file, and creates it if need be. Returns null if it is locked already. */
  static @Nullable FolderLock tryLock(Path file) throws IOException {
    if (!OPEN_FILES.add(file)) {
      return null;
    }
    FileChannel channel = null;
    boolean locked = false;
    try {
      channel = FileChannel.open(file, CREATE, WRITE);
      locked = channel.tryLock() != null;
      return locked ? new FolderLock(file, channel) : null;
    } finally {
      if (!locked) {
        IOUtils.closeQuietly(channel);
        OPEN_FILES.remove(file);
      }
    }
  }

  /** Renames the file, which stays locked. */
  FolderLock renamedTo(Path target) throws IOException {
    Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
    OPEN_FILES.add(target);
    OPEN_FILES.remove(file);
    return new FolderLock(target, channel);
  }

  @Override
  public void close() throws IOException {
    channel.close();
    OPEN_FILES.remove(file);
  }
}
