package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.PeriodNote;
import dev.hivespeedy.pipeline.PeriodLogger;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the planner notes of one period: files that it keeps out, and a source that it cannot see.
 */
final class Notes {
  private static final PeriodLogger LOG = PeriodLogger.of(Notes.class);

  private final Period period;
  private final Set<StoredFile> beyondHorizon = new LinkedHashSet<>();
  private Instant countDue = Instant.MIN;

  Notes(Period period) {
    this.period = period;
  }

  void setAside(PeriodLedger ledger, Stream<String> lateFiles) {
    PeriodHistory history = ledger.history();
    Set<String> noted = history.setAside();
    List<String> keys = lateFiles.filter(key -> !noted.contains(key)).toList();
    if (!keys.isEmpty()) {
      LOG.warn(
          period,
          "Set aside {} late raw files of {}, such as {}",
          keys.size(),
          period,
          keys.get(0));
      ledger.note(new PeriodNote.SetAside(history.revision().orElseThrow().number(), keys));
    }
  }

  /** A retired period is not swept, and its late files are only counted. True once they are. */
  boolean retire(PeriodLedger ledger, List<StoredFile> notified, BuildRules rules) {
    if (ledger.history().isHeldFor(HoldReason.UNREADABLE_SOURCE)) {
      ledger.note(new PeriodNote.Released());
    }
    if (ledger.history().revision().isEmpty()) {
      return true;
    }
    if (beyondHorizon.isEmpty()) {
      countDue = rules.now().plus(rules.table().lateFiles().batchInterval());
    }
    beyondHorizon.addAll(notified);
    if (!beyondHorizon.isEmpty() && !rules.now().isBefore(countDue)) {
      Set<String> covered = ledger.readCovered().keySet();
      setAside(
          ledger,
          beyondHorizon.stream()
              .map(StoredFile::key)
              .distinct()
              .filter(key -> !covered.contains(key)));
      beyondHorizon.clear();
    }
    return beyondHorizon.isEmpty();
  }

  /** No build can be sealed without a listing, and the watcher would not know why. */
  void holdWhileRefused(PeriodLedger ledger, Findings findings, BuildRules rules) {
    PeriodHistory history = ledger.history();
    String refusal = findings.refusal();
    if (refusal == null) {
      if (findings.listed() && history.isHeldFor(HoldReason.UNREADABLE_SOURCE)) {
        ledger.note(new PeriodNote.Released());
      }
    } else if (history.hold().isEmpty() && rules.schedule().waitIsOver(rules.now())) {
      ledger.hold(
          new Hold(
              HoldReason.UNREADABLE_SOURCE,
              refusal,
              "It is tried again each source.sweepInterval"));
    }
  }
}
