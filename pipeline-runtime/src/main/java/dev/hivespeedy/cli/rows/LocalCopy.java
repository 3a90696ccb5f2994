package dev.hivespeedy.cli.rows;

import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Makes a stored file available as a local file, in which Hive's reader can seek. */
final class LocalCopy implements AutoCloseable {
  private final Path path;
  private final boolean temporary;

  LocalCopy(Store store, StoredFile file) {
    if (store.location() instanceof Location.Local local) {
      path = local.path().resolve(file.key());
      temporary = false;
      return;
    }
    temporary = true;
    try {
      path = download(store, file);
    } catch (IOException e) {
      throw new PartitionFiles.UnreadableException(
          "Cannot copy %s to %s (%s). Make room there, or set -Djava.io.tmpdir in SPEEDY_JAVA_OPTS."
              .formatted(
                  store.location().describe(file.key()),
                  System.getProperty("java.io.tmpdir"),
                  ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
  }

  private static Path download(Store store, StoredFile file) throws IOException {
    Path copy = Files.createTempFile("speedy-rows", null);
    try (InputStream stored = store.open(file)) {
      Files.copy(stored, copy, StandardCopyOption.REPLACE_EXISTING);
      return copy;
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(copy);
      throw e;
    }
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    if (temporary) {
      Files.deleteIfExists(path);
    }
  }
}
