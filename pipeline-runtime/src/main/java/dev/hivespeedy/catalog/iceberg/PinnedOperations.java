package dev.hivespeedy.catalog.iceberg;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.LocationProvider;

/**
 * Table operations that never refresh, so a commit succeeds on this version or not at all. Iceberg
 * would retry a commit that lost a race on the next version, which may already contain the same
 * commit.
 *
 * @param lock guards {@code table}, which is not thread-safe
 * @param amend makes further changes to the metadata as part of each commit
 */
record PinnedOperations(
    TableOperations table,
    TableMetadata current,
    StoreIo io,
    Object lock,
    UnaryOperator<TableMetadata> amend)
    implements TableOperations {
  /**
   * Another commit came first. Iceberg does not know this exception, so it neither retries nor
   * deletes the commit's files. The files must stay: the winner may be an earlier attempt of the
   * same request.
   */
  static final class LostRace extends RuntimeException {
    LostRace(CommitFailedException cause) {
      super(cause);
    }
  }

  PinnedOperations amending(UnaryOperator<TableMetadata> other) {
    return new PinnedOperations(table, current, io, lock, other);
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata next) {
    try {
      synchronized (lock) {
        table.commit(base, amend.apply(next));
      }
    } catch (CommitFailedException e) {
      throw new LostRace(e);
    }
  }

  @Override
  public String metadataFileLocation(String name) {
    return table.temp(current).metadataFileLocation(name);
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), Map.of());
  }
}
