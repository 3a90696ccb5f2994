package dev.hivespeedy.store;

import dev.hivespeedy.table.Location;
import org.jspecify.annotations.Nullable;

/** Creates the {@link StoreException.Gone} errors, so that all stores use the same messages. */
final class MissingFileErrors {
  private MissingFileErrors() {}

  static void requireAtLeast(Store store, String key, long size) {
    if (store.head(key).orElseThrow(() -> file(store.location(), key, null)).size() < size) {
      throw tooShort(store.location(), key, size);
    }
  }

  static StoreException.Gone file(Location location, String key, @Nullable Throwable cause) {
    return new StoreException.Gone(location.describe(key) + " was deleted or replaced.", cause);
  }

  static StoreException.Gone tooShort(Location location, String key, long end) {
    return new StoreException.Gone(location.describe(key) + " ends before byte " + end + ".", null);
  }

  static StoreException.Gone upload(Location location, Upload upload, @Nullable Throwable cause) {
    return new StoreException.Gone(
        "The upload of %s was completed, was aborted or has expired."
            .formatted(location.describe(upload.key())),
        cause);
  }
}
