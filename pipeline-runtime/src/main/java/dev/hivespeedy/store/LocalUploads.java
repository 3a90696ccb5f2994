package dev.hivespeedy.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Temporary files and multipart uploads, in a hidden folder of a local store.
 *
 * <p>An upload is a folder, and each change of its state is one rename. No lock is needed, and a
 * process that dies or freezes at any point blocks nobody.
 *
 * <pre>
 * key            the key that it is for
 * open/1, 2, ..  its parts
 * sealed/whole   complete has joined the parts and renamed open/; the next rename publishes it
 * aborted/       abort has renamed open/
 * </pre>
 */
final class LocalUploads {
  static final String FOLDER = "_speedy/.uploads";

  private static final String KEY = "key";
  private static final String OPEN = "open";
  private static final String SEALED = "sealed";
  private static final String WHOLE = "whole";
  private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");
  private static final String TEMPORARY = ".tmp";
  private static final Duration LEFTOVER_AGE = Duration.ofDays(1);

  private final Path home;
  private volatile boolean cleanedUp;

  LocalUploads(Path root) {
    this.home = root.resolve(FOLDER);
  }

  /** Returns an unused name in the store. A process that starts later may delete the file. */
  Path temporary() throws IOException {
    prepare();
    return temporaryIn(home);
  }

  Upload begin(String key) throws IOException {
    prepare();
    var upload = new Upload(key, UUID.randomUUID().toString());
    Path folder = Files.createDirectory(home.resolve(upload.id()));
    Files.writeString(folder.resolve(KEY), key);
    Files.createDirectory(folder.resolve(OPEN));
    return upload;
  }

  /** Writes a part. Returns empty if the upload is not open. */
  Optional<Part> putPart(Upload upload, int number, FileOperations.Content content)
      throws IOException {
    Optional<Path> folder = folderOf(upload);
    if (folder.isEmpty()) {
      return Optional.empty();
    }
    Path open = folder.get().resolve(OPEN);
    Path written = temporaryIn(open);
    try {
      FileOperations.create(written, content);
      String etag = FileOperations.etag(Files.readAttributes(written, BasicFileAttributes.class));
      Files.move(written, open.resolve(Integer.toString(number)), ATOMIC_MOVE);
      FileOperations.sync(open);
      return Optional.of(new Part(number, etag));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } finally {
      Files.deleteIfExists(written);
    }
  }

  boolean isOpen(Upload upload) throws IOException {
    Optional<Path> folder = folderOf(upload);
    return folder.isPresent() && isOpen(folder.get());
  }

  /** Checks the states in the order in which they occur, so it misses no concurrent change. */
  private static boolean isOpen(Path folder) throws IOException {
    return FileOperations.isFolder(folder.resolve(OPEN))
        || FileOperations.stat(folder.resolve(SEALED).resolve(WHOLE)).isPresent();
  }

  void complete(Upload upload, List<Part> parts, Path target) throws IOException {
    Optional<Path> found = folderOf(upload);
    if (found.isEmpty()) {
      return;
    }
    Path folder = found.get();
    if (join(folder.resolve(OPEN), parts)) {
      FileOperations.tryRename(folder.resolve(OPEN), folder.resolve(SEALED));
    }
    // The process that sealed the upload may have died, so every caller tries to publish the file.
    // Only one rename succeeds.
    Path whole = folder.resolve(SEALED).resolve(WHOLE);
    if (FileOperations.publish(whole, target, () -> Files.move(whole, target, ATOMIC_MOVE))) {
      FileOperations.deleteTree(folder);
    }
  }

  /** Joins the parts into one file. Returns false if a part was replaced or the upload ended. */
  private static boolean join(Path open, List<Part> parts) throws IOException {
    Path joined = temporaryIn(open);
    try {
      if (parts.size() == 1) {
        // Link first and check afterwards, because nobody can replace the part under our own name.
        Files.createLink(joined, fileOf(open, parts.get(0)));
        if (!isPart(joined, parts.get(0))) {
          return false;
        }
      } else {
        FileOperations.create(joined, out -> concatenate(open, parts, out));
      }
      return FileOperations.tryRename(joined, open.resolve(WHOLE));
    } catch (NoSuchFileException e) {
      return false;
    } finally {
      Files.deleteIfExists(joined);
    }
  }

  private static void concatenate(Path open, List<Part> parts, FileChannel out) throws IOException {
    for (int i = 0; i < parts.size(); i++) {
      Path file = fileOf(open, parts.get(i));
      try (FileChannel in = FileChannel.open(file)) {
        if (!isPart(file, parts.get(i))) {
          throw new NoSuchFileException(file.toString(), null, "replaced");
        }
        if (i < parts.size() - 1 && in.size() < Store.MIN_PART_BYTES) {
          throw new IOException("a part other than the last is smaller than 5 MiB");
        }
        FileOperations.range(in, 0, in.size()).writeTo(out);
      }
    }
  }

  private static Path fileOf(Path open, Part part) {
    return open.resolve(Integer.toString(part.number()));
  }

  private static boolean isPart(Path file, Part part) throws IOException {
    return FileOperations.stat(file)
        .map(FileOperations::etag)
        .filter(part.etag()::equals)
        .isPresent();
  }

  void abort(Upload upload) throws IOException {
    Optional<Path> found = folderOf(upload);
    if (found.isEmpty()) {
      return;
    }
    Path folder = found.get();
    FileOperations.tryRename(folder.resolve(OPEN), folder.resolve("aborted"));
    Files.deleteIfExists(folder.resolve(SEALED).resolve(WHOLE));
    FileOperations.deleteTree(folder);
    FileOperations.sync(home);
  }

  List<Upload> list(String prefix) throws IOException {
    List<Upload> uploads = new ArrayList<>();
    for (Path folder : FileOperations.children(home)) {
      if (isOpen(folder)) {
        keyIn(folder)
            .filter(key -> key.startsWith(prefix))
            .ifPresent(key -> uploads.add(new Upload(key, folder.getFileName().toString())));
      }
    }
    return uploads;
  }

  /** Finds an upload's folder. The id comes from the ledger, so it is validated first. */
  private Optional<Path> folderOf(Upload upload) throws IOException {
    if (!ID.matcher(upload.id()).matches()) {
      return Optional.empty();
    }
    Path folder = home.resolve(upload.id());
    return keyIn(folder).filter(upload.key()::equals).map(key -> folder);
  }

  private static Optional<String> keyIn(Path folder) throws IOException {
    try {
      return Optional.of(new String(Files.readAllBytes(folder.resolve(KEY)), UTF_8));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Creates the hidden folder. The first call also deletes leftovers of killed processes. */
  private void prepare() throws IOException {
    FileOperations.makeFolder(home);
    if (cleanedUp) {
      return;
    }
    cleanedUp = true;
    Instant processStart =
        Instant.ofEpochMilli(ManagementFactory.getRuntimeMXBean().getStartTime());
    Instant longAgo = Instant.now().minus(LEFTOVER_AGE);
    for (Path entry : FileOperations.children(home)) {
      Instant limit = entry.toString().endsWith(TEMPORARY) ? processStart : longAgo;
      var old =
          FileOperations.stat(entry).filter(f -> f.lastModifiedTime().toInstant().isBefore(limit));
      if (old.isPresent() && !isOpen(entry)) {
        FileOperations.deleteTree(entry);
      }
    }
  }

  private static Path temporaryIn(Path folder) {
    return folder.resolve(UUID.randomUUID() + TEMPORARY);
  }
}
