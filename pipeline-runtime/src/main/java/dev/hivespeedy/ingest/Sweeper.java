package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.Manifest;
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
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lists a period's raw files in the background, so that a long listing holds up no checkpoint. */
record Sweeper(Storage storage, SourceLayout layout) {

  /**
   * What was there at {@code startedAt}, and perhaps more.
   *
   * @param checksums of the suspects; empty for one that could not be read
   * @param refusal why there is no listing, if the store would not give one
   */
  record Listing(
      Instant startedAt,
      List<StoredFile> files,
      Map<StoredFile, Optional<Checksum>> checksums,
      @Nullable String refusal) {

    /** The same as long as no file comes, goes or changes. */
    Manifest digest() {
      Manifest digest = Manifest.EMPTY;
      for (StoredFile file : files) {
        digest = digest.plus(file.toString());
      }
      return digest;
    }
  }

  /** Also reads {@code suspects}: only the content tells whether a new ETag means anything. */
  CompletableFuture<Listing> sweep(Period period, List<StoredFile> suspects, Instant now) {
    return CompletableFuture.supplyAsync(
        () -> list(period, suspects, now), storage.parallel().executor());
  }

  private Listing list(Period period, List<StoredFile> suspects, Instant now) {
    Map<StoredFile, Optional<Checksum>> checksums = new HashMap<>();
    suspects.forEach(file -> checksums.put(file, checksum(file)));
    try {
      return new Listing(now, storage.rawFiles(layout, period), checksums, null);
    } catch (StoreException.Refused e) {
      return new Listing(now, List.of(), Map.of(), e.getMessage());
    }
  }

  private Optional<Checksum> checksum(StoredFile file) {
    try {
      return Optional.of(Checksum.of(storage.source().open(file)));
    } catch (StoreException.Gone | StoreException.Refused e) {
      return Optional.empty();
    }
  }
}
