package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.SourceLayout;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Lists a period's raw files in the background, so that a long listing holds up no checkpoint. */
record Sweeper(Storage storage, SourceLayout layout) {

  /**
   * What was there at {@code startedAt}, and perhaps more.
   *
   * @param checksums of the suspects; empty for one that could not be read
   */
  record Listing(
      Instant startedAt, List<StoredFile> files, Map<StoredFile, Optional<Checksum>> checksums) {}

  /** Also reads {@code suspects}: only the content tells whether a new ETag means anything. */
  CompletableFuture<Listing> sweep(Period period, Set<StoredFile> suspects, Instant now) {
    return CompletableFuture.supplyAsync(
        () -> {
          Map<StoredFile, Optional<Checksum>> checksums = new HashMap<>();
          suspects.forEach(file -> checksums.put(file, checksum(file)));
          return new Listing(now, storage.rawFiles(layout, period), checksums);
        },
        storage.parallel().executor());
  }

  private Optional<Checksum> checksum(StoredFile file) {
    try {
      return Optional.of(Checksum.of(storage.source().open(file)));
    } catch (StoreException.Gone | StoreException.Refused e) {
      return Optional.empty();
    }
  }
}
