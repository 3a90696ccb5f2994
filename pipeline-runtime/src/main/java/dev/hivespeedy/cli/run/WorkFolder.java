package dev.hivespeedy.cli.run;

import dev.hivespeedy.store.StoreException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A local folder that a command writes its own files to. Java's exception for a full disk names no
 * path, so this record makes the messages that do.
 *
 * @param name what the manual calls the folder, such as "temporary folder"
 * @param setting how the user chooses another folder
 */
public record WorkFolder(String name, Path path, String setting) {
  private static final List<String> FULL_DISK_ERRORS =
      List.of("No space left on device", "Disk quota exceeded");
  private static final long NEARLY_FULL_BYTES = 1 << 20;

  /** Fails unless the folder can take {@code bytes} more. */
  void requireRoom(long bytes) {
    if (!Files.isWritable(path)) {
      throw failure("it is missing or read-only", null);
    }
    if (hasLessRoomThan(bytes)) {
      throw failure(FileUtils.byteCountToDisplaySize(bytes) + " must be free", null);
    }
  }

  /**
   * Tells whether a failure that names no path is likely to come from this folder. The operating
   * system may have translated its error, so the folder's own condition counts as well. A library
   * that cannot unpack its native code throws a {@link LinkageError}.
   */
  boolean explains(Throwable failure) {
    List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
    if (FULL_DISK_ERRORS.stream().anyMatch(chain.toString()::contains)) {
      return true;
    }
    return chain.stream().anyMatch(e -> e instanceof IOException || e instanceof LinkageError)
        && isUnusable();
  }

  boolean isUnusable() {
    return !Files.isWritable(path) || hasLessRoomThan(NEARLY_FULL_BYTES);
  }

  /** Some file systems, such as many FUSE mounts, report no size at all. */
  private boolean hasLessRoomThan(long bytes) {
    File folder = path.toFile();
    return folder.getTotalSpace() > 0 && folder.getUsableSpace() < bytes;
  }

  /** The error to show for a write to this folder that failed with {@code cause}. */
  public StoreException failure(Throwable cause) {
    boolean ofCodec = ExceptionUtils.indexOfType(cause, LinkageError.class) >= 0;
    return failure(
        ofCodec
            ? "a codec cannot unpack its native library"
            : ExceptionUtils.getRootCauseMessage(cause),
        cause);
  }

  StoreException failure(String reason, @Nullable Throwable cause) {
    return new StoreException(
        "Cannot write to the %s %s (%s). Make room there, or choose another folder with %s."
            .formatted(name, path, reason, setting),
        cause);
  }
}
