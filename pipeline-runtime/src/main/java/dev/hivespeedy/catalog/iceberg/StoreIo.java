package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.StorageInfo;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** Lets Iceberg read and write through our stores, with their settings, retries and counts. */
@SuppressWarnings("serial") // It never leaves the process.
public final class StoreIo implements FileIO {
  private final Store table;
  private final Table.S3 s3;
  private volatile @Nullable String newestMetadata;
  private volatile @Nullable String spared;

  /** A file in its store. */
  record Place(Store store, String key) {}

  public StoreIo(Store table, Table.S3 s3) {
    this.table = table;
    this.s3 = s3;
  }

  public Store table() {
    return table;
  }

  /** Its key in the table's store, if it lies there. */
  Optional<String> keyOf(String path) {
    String root = table.location() + "/";
    return StorageInfo.parse(path)
        .map(Location::toString)
        .filter(whole -> whole.startsWith(root))
        .map(whole -> whole.substring(root.length()));
  }

  private Place find(String path) {
    return keyOf(path).map(key -> new Place(table, key)).orElseGet(() -> elsewhere(path));
  }

  private Place elsewhere(String path) {
    int name = path.lastIndexOf('/') + 1;
    Location folder =
        StorageInfo.parse(path.substring(0, name))
            .orElseThrow(
                () ->
                    new CatalogException.Refused(
                        "The Iceberg table has a file at %s. Only S3 and local folders can be read."
                            .formatted(path),
                        null));
    return new Place(StoreFactory.open(folder, s3), path.substring(name));
  }

  @Override
  public InputFile newInputFile(String path) {
    return new StoredInput(path, find(path), StoredInput.UNKNOWN_LENGTH);
  }

  @Override
  public InputFile newInputFile(String path, long length) {
    return new StoredInput(path, find(path), length);
  }

  @Override
  public OutputFile newOutputFile(String path) {
    if (path.endsWith(".metadata.json")) {
      newestMetadata = path;
    }
    return new Output(path, find(path));
  }

  /**
   * Iceberg deletes the metadata of a commit that it takes for failed, as after Glue's {@code
   * OperationTimeoutException}. The catalog may point to it all the same, so it stays.
   */
  @Override
  public void deleteFile(String path) {
    if (path.equals(newestMetadata)) {
      spared = path;
    } else {
      delete(path);
    }
  }

  /**
   * Makes a change to the table, one at a time. If the catalog refuses it, as it may again and
   * again, its metadata is certainly unused and goes.
   */
  <T> T changing(Supplier<T> change) {
    spared = null;
    try {
      return change.get();
    } catch (CatalogException.Refused refusal) {
      try {
        Optional.ofNullable(spared).ifPresent(this::delete);
      } catch (StoreException e) {
        refusal.addSuppressed(e);
      }
      throw refusal;
    }
  }

  private void delete(String path) {
    Place place = find(path);
    place.store().delete(List.of(place.key()));
  }

  /** Only metadata is written here, under names that are never used twice. */
  private record Output(String location, Place place) implements OutputFile {
    @Override
    public PositionOutputStream create() {
      return new PositionOutputStream() {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private boolean closed;

        @Override
        public long getPos() {
          return bytes.size();
        }

        @Override
        public void write(int oneByte) {
          bytes.write(oneByte);
        }

        @Override
        public void write(byte[] more, int from, int length) {
          bytes.write(more, from, length);
        }

        @Override
        public void close() {
          if (!closed) {
            place.store().put(place.key(), ByteBuffer.wrap(bytes.toByteArray()));
            closed = true;
          }
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return create();
    }

    @Override
    public InputFile toInputFile() {
      return new StoredInput(location, place, StoredInput.UNKNOWN_LENGTH);
    }
  }
}
