package dev.hivespeedy.ledger;

import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Requests;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Stores;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.SourceLayout;
import dev.hivespeedy.table.Table;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * The three stores of a pipeline. The ledger lives in the table's.
 *
 * @param nonces never repeats: it names attempts, and tells timelines apart
 */
public record Storage(
    Store source, Store table, Store staging, Parallel parallel, Supplier<UUID> nonces) {

  public static Storage of(Table table) {
    return of(table, new Requests());
  }

  public static Storage of(Table table, Requests requests) {
    return new Storage(
        Stores.open(table.source().layout().root(), table.s3(), requests),
        Stores.open(table.location(), table.s3(), requests),
        Stores.open(staging(table), table.s3(), requests),
        Parallel.SHARED,
        UUID::randomUUID);
  }

  /** Tables may share a staging location, and clean-up must never take another's files. */
  private static Location staging(Table table) {
    Location staging = table.staging().location();
    String owner = table.location().toString();
    return staging.toString().startsWith(owner + "/")
        ? staging
        : staging.folder(UUID.nameUUIDFromBytes(owner.getBytes(StandardCharsets.UTF_8)).toString());
  }

  public UUID nonce() {
    return nonces.get();
  }

  public Ledger ledger() {
    return new Ledger(table, parallel);
  }

  /** Lists the raw files of a period. */
  public List<StoredFile> rawFiles(SourceLayout layout, Period period) {
    return parallel
        .map(
            layout.prefixes(period),
            prefix ->
                source
                    .list(prefix)
                    .filter(file -> layout.periodOf(file.key()).equals(Optional.of(period)))
                    .toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
