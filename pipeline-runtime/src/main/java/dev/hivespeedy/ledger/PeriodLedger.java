package dev.hivespeedy.ledger;

import dev.hivespeedy.ledger.LogEntry.Receipt;
import dev.hivespeedy.ledger.Verdict.Commit;
import dev.hivespeedy.table.Period;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One period's records, followed as they are written. Every write is read back. One thread. */
public final class PeriodLedger {
  private final Ledger ledger;
  private final Period period;
  private final Records<Verdict> commits;
  private final Records<Marker> markers;
  private final Records<Outcome> outcomes;
  private final Records<Note> notes;
  private final Records<Receipts> receipts;
  private final History history = new History();
  private BuildLedger next;
  private int notesRead;
  private long changes;

  PeriodLedger(Ledger ledger, Period period) {
    this.ledger = ledger;
    this.period = period;
    this.commits = ledger.records(period, "commits", Verdict.class);
    this.markers = ledger.records(period, "markers", Marker.class);
    this.outcomes = ledger.records(period, "outcomes", Outcome.class);
    this.notes = ledger.records(period, "notes", Note.class);
    this.receipts = ledger.records(period, "receipts", Receipts.class);
    this.next = ledger.build(nextBuild());
  }

  public Period period() {
    return period;
  }

  public History history() {
    return history;
  }

  /** The number of the live build, or the one that the next build will have. */
  public BuildId nextBuild() {
    return new BuildId(period, history.decidedBuilds() + 1);
  }

  public Optional<LiveBuild> live() {
    return next.state();
  }

  /** Grows whenever a refresh finds something. */
  public long changes() {
    return changes;
  }

  public void refresh() {
    for (Verdict verdict : commits.from(history.nextVerdict())) {
      // Read after the verdict that it precedes, so that the outcome cannot be missed.
      readOutcome();
      int decided = history.decidedBuilds();
      history.add(verdict);
      if (history.decidedBuilds() != decided) {
        next = ledger.build(nextBuild());
      }
      changes++;
    }
    readOutcome();
    for (Note note : notes.from(notesRead + 1)) {
      history.add(note);
      notesRead++;
      changes++;
    }
    int before = next.recordsRead();
    next.read();
    changes += next.recordsRead() - before;
  }

  private void readOutcome() {
    Commit commit = history.unfinished().orElse(null);
    if (commit != null) {
      outcomes
          .get(commit.number())
          .ifPresent(
              outcome -> {
                history.end(commit, outcome);
                changes++;
              });
    }
  }

  /** Begins the {@link #nextBuild}. False if another timeline did. */
  public boolean begin(Build build) {
    boolean ours = next.begin(build);
    refresh();
    return ours;
  }

  /** Puts the next verdict. False if another got that number. */
  public boolean decide(Verdict verdict) {
    boolean ours = commits.put(verdict.number(), verdict).equals(verdict);
    refresh();
    return ours;
  }

  /** Keeps the live build's receipts, before the commit that lets its log be deleted. */
  public void keep(BuildId build, Collection<Receipt> covered) {
    receipts.put(build.number(), new Receipts(List.copyOf(covered)));
  }

  /** Proposes a commit's marker, and gives the one that won. */
  public Marker mark(Commit commit, Marker marker) {
    return markers.put(commit.number(), marker);
  }

  public void end(Commit commit, boolean succeeded, Instant now) {
    outcomes.put(commit.number(), new Outcome(succeeded, now));
    refresh();
  }

  public void note(Note note) {
    notes.append(notesRead + 1, note);
    refresh();
  }

  /** Appends to the live build's work log. */
  public void append(List<WorkEntry> entries) {
    next.append(entries);
    refresh();
  }

  /** Reads the receipts of the raw files that the committed revision covers, by key. */
  public Map<String, Receipt> readCovered() {
    Map<String, Receipt> covered = new HashMap<>();
    List<Build> builds = history.revision().map(Revision::builds).orElse(List.of());
    for (Receipts kept : ledger.parallel().map(builds, build -> receiptsOf(build.id()))) {
      kept.receipts().forEach(receipt -> covered.put(receipt.key(), receipt));
    }
    return covered;
  }

  private Receipts receiptsOf(BuildId build) {
    return receipts
        .get(build.number())
        .orElseThrow(
            () ->
                new LedgerException(
                    receipts.store().location().describe(receipts.key(build.number()))
                        + " is missing. Restore it, and keep lifecycle rules away from the ledger.",
                    null));
  }
}
