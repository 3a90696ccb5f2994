package dev.hivespeedy.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.StringUtils;

/** File operations that stay correct while other processes create, rename and delete files. */
final class FileOperations {
  /**
   * Writes are split up because the JDK copies each heap buffer to native memory of the same size,
   * and keeps that memory for each thread.
   */
  private static final int MAX_WRITE_BYTES = 256 << 10;

  private static final int MAX_PUBLISH_ATTEMPTS = 1000;

  /** Writes the content of a new file. */
  interface Content {
    void writeTo(FileChannel out) throws IOException;
  }

  private FileOperations() {}

  static Content bytes(ByteBuffer bytes) {
    return out -> {
      for (int at = bytes.position(); at < bytes.limit(); ) {
        at += out.write(bytes.slice(at, Math.min(MAX_WRITE_BYTES, bytes.limit() - at)));
      }
    };
  }

  static Content range(FileChannel in, long offset, long length) {
    return out -> {
      for (long done = 0; done < length; ) {
        long count = in.transferTo(offset + done, length - done, out);
        if (count == 0) {
          throw new EOFException("the file to copy from has shrunk");
        }
        done += count;
      }
    };
  }

  /** Creates a file, and returns once its content would survive a power cut. */
  static void create(Path file, Content content) throws IOException {
    try (FileChannel out = FileChannel.open(file, CREATE_NEW, WRITE)) {
      content.writeTo(out);
      // Set a precise time. The kernel's timestamps are milliseconds apart and inodes are reused,
      // so two versions of a file could otherwise get the same ETag.
      Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      out.force(true);
    }
  }

  static String etag(BasicFileAttributes file) {
    // Leave out the device number: it can change at a reboot although the file is the same.
    String identity = String.valueOf(file.fileKey());
    String inode = identity.substring(identity.indexOf(',') + 1);
    return Long.toHexString(file.size())
        + '-'
        + Long.toHexString(file.lastModifiedTime().to(TimeUnit.NANOSECONDS))
        + '-'
        + Integer.toHexString(inode.hashCode());
  }

  /** The modification time that {@link #etag} has put into an ETag. */
  static Instant modifiedAt(String etag) {
    return Instant.EPOCH.plusNanos(
        Long.parseUnsignedLong(StringUtils.substringBetween(etag, "-"), 16));
  }

  /** Follows links. Returns empty only if nothing is there, and throws if access is denied. */
  static Optional<BasicFileAttributes> stat(Path path) throws IOException {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (FileSystemException e) {
      // Java has no specific exception for a path that has a file in place of a parent folder.
      Path parent = path.getParent();
      if (e instanceof AccessDeniedException || parent == null || isFolder(parent)) {
        throw e;
      }
      return Optional.empty();
    }
  }

  static boolean isFolder(Path path) throws IOException {
    return stat(path).filter(BasicFileAttributes::isDirectory).isPresent();
  }

  /** Lists a folder's entries. A missing folder has none. */
  static List<Path> children(Path folder) throws IOException {
    List<Path> children = new ArrayList<>();
    try (var entries = Files.newDirectoryStream(folder)) {
      entries.forEach(children::add);
      return children;
    } catch (NoSuchFileException | NotDirectoryException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }

  /** Renames atomically, replacing {@code to}. Returns false if either path cannot be found. */
  static boolean tryRename(Path from, Path to) throws IOException {
    try {
      Files.move(from, to, ATOMIC_MOVE);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  /**
   * Creates {@code target}'s folder, runs {@code naming} to give {@code file} that name, and syncs
   * the folder.
   *
   * @return false if {@code file} no longer exists
   */
  static boolean publish(Path file, Path target, IORunnable naming) throws IOException {
    Path folder = parent(target);
    for (int attempt = 1; stat(file).isPresent(); attempt++) {
      try {
        makeFolder(folder);
        naming.run();
        sync(folder);
        return true;
      } catch (NoSuchFileException e) {
        // Another process removed the new, empty folder, or moved the file. Look again.
        if (attempt == MAX_PUBLISH_ATTEMPTS) {
          throw e;
        }
      }
    }
    return false;
  }

  /** Like {@code Files.createDirectories}, but accepts a link to a folder and syncs new entries. */
  static void makeFolder(Path folder) throws IOException {
    if (isFolder(folder)) {
      return;
    }
    makeFolder(parent(folder));
    try {
      Files.createDirectory(folder);
      sync(parent(folder));
    } catch (FileAlreadyExistsException e) {
      if (Files.isRegularFile(folder) || (Files.isSymbolicLink(folder) && !isFolder(folder))) {
        throw new NotDirectoryException(folder.toString());
      }
    }
  }

  /** Removes a folder if it is empty. Returns false if it is still there. */
  static boolean prune(Path folder) throws IOException {
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      return !Files.exists(folder, NOFOLLOW_LINKS);
    }
    try {
      Files.deleteIfExists(folder);
      return true;
    } catch (DirectoryNotEmptyException | AccessDeniedException e) {
      return false;
    }
  }

  /** Deletes a file or a folder tree, including files that are added to it meanwhile. */
  static void deleteTree(Path path) throws IOException {
    while (true) {
      try {
        Files.deleteIfExists(path);
        return;
      } catch (DirectoryNotEmptyException e) {
        for (Path child : children(path)) {
          deleteTree(child);
        }
      }
    }
  }

  /** Makes a folder's entries survive a power cut. */
  static void sync(Path folder) throws IOException {
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (NoSuchFileException e) {
      // The folder has been removed since, which is a change to its parent.
      sync(parent(folder));
    }
  }

  static Path parent(Path path) {
    return Objects.requireNonNull(path.getParent(), "the file system's root has no parent");
  }
}
