package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.catalog.CatalogEntry;
import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.table.CatalogLink.Inherited;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Rebuild;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The table, with the columns, delimiters and field ids that its catalog has now. While those are
 * not known it has no columns, and no full build begins. It never waits for the catalog. One
 * thread.
 */
final class CatalogColumns implements Supplier<Table> {
  private static final Logger LOG = LoggerFactory.getLogger(CatalogColumns.class);
  private static final Duration LOOK = Duration.ofMinutes(1);
  private static final Duration RETRY = Duration.ofSeconds(5);

  private final Supplier<Table> settings;
  private final Function<Table, CompletableFuture<Table>> ask;
  private final InstantSource clock;
  private List<Rebuild> rebuilds = List.of();
  private @Nullable Encoding known;
  private @Nullable CompletableFuture<Table> answer;
  private Instant due = Instant.MIN;

  CatalogColumns(
      Supplier<Table> settings,
      Function<Table, CompletableFuture<Table>> ask,
      InstantSource clock) {
    this.settings = settings;
    this.ask = ask;
    this.clock = clock;
  }

  /** The settings themselves, if the catalog has no say in how cells are written. */
  static Supplier<Table> over(Supplier<Table> settings, InstantSource clock) {
    Table table = settings.get();
    CatalogEntry entry = Catalogs.entry(table).orElse(null);
    if (entry == null
        || !(table.inherits(Inherited.COLUMNS)
            || table.encoding().serde() == Serde.COLUMNAR
            || table.encoding().format() == FileFormat.ICEBERG)) {
      return settings;
    }
    return new CatalogColumns(
        settings,
        asked ->
            CompletableFuture.supplyAsync(() -> entry.forBuilds(asked), Parallel.SHARED.executor()),
        clock);
  }

  @Override
  public Table get() {
    Table table = settings.get();
    if (!table.rebuilds().equals(rebuilds)) {
      // A rebuild that follows an ALTER TABLE would run with the old columns, and count as done.
      rebuilds = table.rebuilds();
      known = null;
      answer = null;
      due = Instant.MIN;
    }
    if (answer == null && !clock.instant().isBefore(due)) {
      answer = ask.apply(table);
    }
    if (answer != null && answer.isDone()) {
      takeUp(answer);
      answer = null;
    }
    return table.with(
        known != null ? known : table.encoding().withCells(List.of(), Delimiters.DEFAULT));
  }

  private void takeUp(CompletableFuture<Table> done) {
    try {
      known = Parallel.await(done).encoding();
      due = clock.instant().plus(LOOK);
    } catch (CatalogException | InvalidTableException e) {
      LOG.debug("The watcher reports this: {}", e.getMessage());
      due = clock.instant().plus(RETRY);
    }
  }
}
