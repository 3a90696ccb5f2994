package dev.hivespeedy.store;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Walks folders lazily, following links. Unlike {@code Files.walk} it passes over what vanishes on
 * the way, and keeps no folder open, so its stream needs no closing.
 */
final class LocalListing extends Spliterators.AbstractSpliterator<StoredFile> {
  /** The folders on the way to an entry, by which a link back to one of them is known. */
  private record Trail(@Nullable Object fileKey, @Nullable Trail above) {
    boolean passes(Object folder) {
      return folder.equals(fileKey) || (above != null && above.passes(folder));
    }
  }

  private record Entry(Path path, String key, Trail trail) {}

  private final Deque<Entry> pending = new ArrayDeque<>();

  private LocalListing() {
    super(Long.MAX_VALUE, NONNULL);
  }

  /** The files at or below those entries of {@code folder} whose name starts as given. */
  static Stream<StoredFile> of(Path folder, String folderKey, String nameStart) throws IOException {
    var listing = new LocalListing();
    BasicFileAttributes found = FileOperations.stat(folder).orElse(null);
    if (found != null) {
      listing.enter(folder, folderKey, nameStart, new Trail(found.fileKey(), null));
    }
    return StreamSupport.stream(listing, false);
  }

  @Override
  public boolean tryAdvance(Consumer<? super StoredFile> action) {
    while (!pending.isEmpty()) {
      Entry entry = pending.pop();
      try {
        BasicFileAttributes found = FileOperations.stat(entry.path()).orElse(null);
        if (found != null && found.isRegularFile()) {
          requireReadableName(entry);
          action.accept(new StoredFile(entry.key(), found.size(), FileOperations.etag(found)));
          return true;
        }
        if (found != null && found.isDirectory() && !isLoop(entry, found)) {
          enter(entry.path(), entry.key() + "/", "", new Trail(found.fileKey(), entry.trail()));
        }
      } catch (IOException e) {
        throw LocalFaults.failure("list", entry.path().toString(), e);
      }
    }
    return false;
  }

  private static boolean isLoop(Entry entry, BasicFileAttributes folder) {
    return folder.fileKey() != null && entry.trail().passes(folder.fileKey());
  }

  private void enter(Path folder, String key, String nameStart, Trail trail) throws IOException {
    if (folder.endsWith(LocalUploads.FOLDER)) {
      return;
    }
    for (Path child : FileOperations.children(folder)) {
      String name = child.getFileName().toString();
      if (name.startsWith(nameStart)) {
        pending.push(new Entry(child, key + name, trail));
      }
    }
  }

  /** A key that does not lead back to its file would make that file seem deleted. */
  private static void requireReadableName(Entry entry) {
    if (entry.key().indexOf('\uFFFD') >= 0 && !survivesAsText(entry.path())) {
      throw new StoreException.Refused(
          "Cannot list %s: its name is not valid text. Rename it in UTF-8, and use a UTF-8 locale."
              .formatted(entry.path()),
          null);
    }
  }

  private static boolean survivesAsText(Path path) {
    try {
      return Path.of(path.toString()).equals(path);
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
