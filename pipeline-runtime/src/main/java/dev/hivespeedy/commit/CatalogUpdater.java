package dev.hivespeedy.commit;

import static java.util.Map.entry;

import dev.hivespeedy.catalog.CatalogEntry;
import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.CommittedProperty;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.pipeline.FoundSuccess;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The watcher's work in the catalog that is no part of a commit. */
final class CatalogUpdater {
  private static final Duration LOOK = Duration.ofMinutes(1);
  private static final Duration RETRY = Duration.ofSeconds(5);

  /** For this long, a new revision brings an old period back into the table property. */
  private static final Duration NEWS = Duration.ofHours(1);

  private final CatalogEntry entry;
  private final PipelineStores storage;
  private final PeriodicTasks announcing = new PeriodicTasks(LOOK);
  private Instant lookDue = Instant.MIN;
  private @Nullable RuntimeException lookFailure;

  CatalogUpdater(CatalogEntry entry, PipelineStores storage) {
    this.entry = entry;
    this.storage = storage;
  }

  /** Creates a missing table, and shows a mismatch or an outage long before a commit meets it. */
  Optional<RuntimeException> look(Table table, Instant now) {
    if (!now.isBefore(lookDue)) {
      try {
        ReplacedTable.check(table, entry, storage);
        entry.prepare(table);
        lookFailure = null;
      } catch (CatalogException | InvalidTableException e) {
        lookFailure = e;
      }
      lookDue = now.plus(lookFailure == null ? LOOK : RETRY);
    }
    return Optional.ofNullable(lookFailure);
  }

  /** Gives the failure, if the period's newest commit is not announced. */
  Optional<RuntimeException> announce(
      Table table, PeriodLedger ledger, Instant repeat, Instant now) {
    PeriodHistory history = ledger.history();
    // A Hadoop table has no catalog for a scheduler to watch.
    if (entry.link().isHadoop()
        || history.needsFullBuild()
        || history.unfinished().isPresent()
        || history.isDamaged()) {
      return Optional.empty();
    }
    if (lookFailure != null) {
      return Optional.of(lookFailure);
    }
    return announcing.run(
        ledger.period(),
        List.of(history.nextVerdict(), repeat),
        now,
        () -> announce(table, ledger, now));
  }

  /** After {@code _SUCCESS}: names the revision in the table's property. */
  private void announce(Table table, PeriodLedger ledger, Instant now) {
    Revision revision = ledger.history().revision().orElseThrow();
    boolean justRevised = revision.number() > 1 && now.isBefore(revision.committedAt().plus(NEWS));
    if (Destination.of(table, entry, storage, ledger).mend(entry.prepare(table), revision)
        && ledger.isCurrent()
        && FoundSuccess.isCurrent(storage.work(), table.partitioning(), ledger)) {
      entry
          .catalog()
          .editProperty(
              CommittedProperty.PROPERTY,
              before ->
                  CommittedProperty.with(
                      before,
                      table.partitioning().calendar(),
                      ledger.period(),
                      revision.number(),
                      justRevised));
    }
  }

  void keepOnly(List<Period> periods) {
    announcing.keepOnly(periods);
  }
}
