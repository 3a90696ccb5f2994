package dev.hivespeedy.catalog.iceberg;

import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.LocationProvider;

/**
 * Operations that stay at one version of a table. Iceberg would apply a commit that has lost a race
 * to the next version, on which it may have been made already.
 *
 * @param lock guards {@code table}, which serves one thread at a time
 * @param amend adds to each commit, as a part of it
 */
record PinnedOperations(
    TableOperations table,
    TableMetadata current,
    StoreIo io,
    Object lock,
    UnaryOperator<TableMetadata> amend)
    implements TableOperations {
  /**
   * Iceberg neither retries on it nor deletes the commit's files: a repeated request may lose to
   * itself.
   */
  static final class Overtaken extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Overtaken(CommitFailedException cause) {
      super(cause);
    }
  }

  PinnedOperations(TableOperations table, TableMetadata current, StoreIo io, Object lock) {
    this(table, current, io, lock, UnaryOperator.identity());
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
      throw new Overtaken(e);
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
