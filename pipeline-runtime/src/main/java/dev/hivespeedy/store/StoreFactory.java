package dev.hivespeedy.store;

import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;

/** Opens the {@link Store} of a location. */
public final class StoreFactory {
  private StoreFactory() {}

  /** Reads and writes nothing yet. A store holds nothing that needs closing. */
  public static Store open(Location location, Table.S3 settings) {
    return open(location, settings, new RequestCounter());
  }

  /** The same, counting what it asks of S3. */
  public static Store open(Location location, Table.S3 settings, RequestCounter requests) {
    if (location instanceof Location.S3 s3) {
      return new S3Store(s3, settings, requests);
    }
    return new LocalStore((Location.Local) location);
  }
}
