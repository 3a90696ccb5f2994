package dev.hivespeedy.ledger;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.BuildVerdict;
import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.CommitResult;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.PeriodNote;
import dev.hivespeedy.ledger.model.Receipts;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.ledger.model.SuccessUpload;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.SourceLayout;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One period's records, followed as they are written. Every write is read back. One thread. */
public final class PeriodLedger {
  /** How often a {@link #isDormant dormant} period is looked at. */
  public static final Duration DORMANT_PAUSE = Duration.ofMinutes(5);

  private static final Duration DORMANT_AFTER = Duration.ofHours(2);

  private final Ledger ledger;
  private final Period period;
  private final String folder;
  private final RecordFolder<BuildVerdict> commits;
  private final RecordFolder<SuccessUpload> markers;
  private final RecordFolder<CommitResult> outcomes;
  private final RecordFolder<PeriodNote> notes;
  private final RecordFolder<Receipts> receipts;
  private PeriodHistory history = new PeriodHistory();
  private RecordListing inventory = RecordListing.EMPTY;
  private BuildLedger next;
  private boolean checked;
  private int notesRead;
  private long changes;

  PeriodLedger(Ledger ledger, Period period, String folder) {
    this.ledger = ledger;
    this.period = period;
    this.folder = folder;
    this.commits = records("commits", BuildVerdict.class);
    this.markers = records("markers", SuccessUpload.class);
    this.outcomes = records("outcomes", CommitResult.class);
    this.notes = records("notes", PeriodNote.class);
    this.receipts = records("receipts", Receipts.class);
    this.next = ledger.build(nextBuild());
  }

  private <T> RecordFolder<T> records(String name, Class<T> type) {
    return new RecordFolder<>(ledger.store(), folder + name + "/", type, ledger.parallel());
  }

  public Period period() {
    return period;
  }

  public PeriodHistory history() {
    return history;
  }

  /** The number of the live build, or the one that the next build will have. */
  public BuildId nextBuild() {
    return new BuildId(period, history.decidedBuilds() + 1);
  }

  public Optional<LiveBuild> live() {
    return history.isDamaged() ? Optional.empty() : next.state();
  }

  /** Those of the newest attempt, so that a Held build shows what it is Held for. */
  public List<RejectFile> rejects() {
    List<RejectFile> files = new ArrayList<>();
    if (live().filter(live -> live.build().isFull()).isEmpty()) {
      history.revision().ifPresent(revision -> files.addAll(revision.rejects()));
    }
    live().ifPresent(live -> files.addAll(live.work().rejects()));
    return files;
  }

  /** Why the {@link #nextBuild} can only be dropped, if some of its records are lost. */
  public Optional<String> buildDamage() {
    return next.damage();
  }

  /** Grows whenever a refresh finds something. */
  public long changes() {
    return changes;
  }

  /** An hour that has been whole for a while. A week has too many to look at each one often. */
  public boolean isDormant(Instant now) {
    return period.grain() == Grain.HOUR
        && live().isEmpty()
        && history.hold().isEmpty()
        && history.unfinished().isEmpty()
        && history.isBeyond(DORMANT_AFTER, now);
  }

  /** Nobody has put a verdict since the last refresh. */
  public boolean isCurrent() {
    return !commits.exists(history.nextVerdict());
  }

  /** Reads what is new. */
  public void refresh() {
    if (!checked) {
      check();
      return;
    }
    unlessDamaged(
        () -> {
          readHistory();
          readBuild(next::read);
        });
  }

  /** Reads what is new, and looks for records that have been deleted. It costs two listings. */
  public void check() {
    RecordListing found = RecordListing.take(ledger.store(), folder);
    boolean unchanged =
        found.keeps(inventory)
            && found.hasAllUpTo(commits, history.nextVerdict() - 1)
            && found.hasAllUpTo(notes, notesRead);
    if (!unchanged || history.isDamaged()) {
      history = new PeriodHistory();
      notesRead = 0;
      next = ledger.build(nextBuild());
      changes++;
    }
    inventory = found;
    checked = false; // Stands if the store fails, since half a history may look whole.
    unlessDamaged(
        () -> {
          readHistory();
          checkForGaps();
          readBuild(next::check);
        });
    checked = true;
    if (next.damage().isPresent()) {
      refresh(); // Clean-up deletes a build's records too, but only after its verdict.
    }
  }

  private void checkForGaps() {
    int verdicts = history.nextVerdict() - 1;
    if (Stream.of(commits, markers, outcomes)
        .anyMatch(kind -> inventory.hasAnyAfter(kind, verdicts))) {
      throw commits.missing(verdicts + 1);
    }
    for (Build build : history.withReceipts()) {
      int number = build.id().number();
      if (!inventory.has(receipts, number) && !receipts.exists(number)) {
        throw receipts.missing(number);
      }
    }
  }

  private void unlessDamaged(Runnable reading) {
    try {
      if (!history.isDamaged()) {
        reading.run();
      }
    } catch (LedgerException.Damaged e) {
      history.damage(holdFor(e));
      changes++;
    }
  }

  public Hold holdFor(LedgerException.Damaged damage) {
    return new Hold(
        HoldReason.DAMAGED_LEDGER,
        String.valueOf(damage.getMessage()),
        "Keep lifecycle rules away from the ledger. If the record cannot be restored, delete "
            + ledger.store().location().describe(folder)
            + " and add a rebuild with replaceForeign: true");
  }

  private void readHistory() {
    for (BuildVerdict verdict : commits.from(history.nextVerdict())) {
      // Read after the verdict that it precedes, so that the outcome cannot be missed.
      readOutcome();
      if (history.unfinished().isPresent()) {
        throw outcomes.missing(verdict.number() - 1);
      }
      int decided = history.decidedBuilds();
      history.add(verdict);
      if (history.decidedBuilds() != decided) {
        next = ledger.build(nextBuild());
      }
      changes++;
    }
    readOutcome();
    for (PeriodNote note : notes.from(notesRead + 1)) {
      history.add(note);
      notesRead++;
      changes++;
    }
  }

  private void readBuild(Runnable reading) {
    int before = next.recordsRead();
    reading.run();
    changes += Math.abs(next.recordsRead() - before);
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

  /** Asks the store, whatever has been read so far. */
  boolean hasEnded(int commit) {
    return outcomes.exists(commit);
  }

  /** Begins the {@link #nextBuild}. False if another timeline did. */
  public boolean begin(Build build) {
    boolean ours = next.begin(build);
    refresh();
    return ours;
  }

  /** Puts the next verdict. False if another got that number. */
  public boolean decide(BuildVerdict verdict) {
    boolean ours = commits.put(verdict.number(), verdict).equals(verdict);
    refresh();
    return ours;
  }

  /**
   * Keeps the live build's receipts, before the commit that lets its log be deleted. False if those
   * of a build that the ledger has lost are in the way.
   */
  public boolean keep(LiveBuild live) {
    var kept = new Receipts(List.copyOf(live.log().receipts().values()));
    return receipts.put(live.id().number(), kept).equals(kept);
  }

  /** Proposes a commit's marker, and gives the one that won. */
  public SuccessUpload mark(Commit commit, SuccessUpload marker) {
    return markers.put(commit.number(), marker);
  }

  public void end(Commit commit, boolean succeeded, Instant now) {
    outcomes.put(commit.number(), new CommitResult(succeeded, now));
    refresh();
  }

  public void note(PeriodNote note) {
    notes.append(notesRead + 1, note);
    refresh();
  }

  /** Notes a hold, unless it stands already or was judged from a history that has moved on. */
  public void hold(Hold hold) {
    if (!history.hold().equals(Optional.of(hold)) && isCurrent()) {
      note(new PeriodNote.Held(hold, history.nextVerdict()));
    }
  }

  /** Appends to the live build's work log. */
  public void append(List<WorkEntry> entries) {
    next.append(entries);
    refresh();
  }

  /** Reads the receipts of the raw files that the committed revision covers, by key. */
  public Map<String, Receipt> readCovered() {
    return readReceipts(history.revision().map(Revision::builds).orElse(List.of()));
  }

  /** Reads the keys of the raw files that a full build must have, or it would lose rows. */
  public Set<String> readOwed() {
    Set<String> owed = new HashSet<>(history.owed());
    readReceipts(history.withReceipts()).values().stream()
        .filter(Receipt::counts)
        .forEach(receipt -> owed.add(receipt.key()));
    owed.removeIf(SourceLayout::isFolderMarker); // 0.1.0 has receipts for them.
    return owed;
  }

  private Map<String, Receipt> readReceipts(List<Build> builds) {
    Map<String, Receipt> byKey = new HashMap<>();
    for (Receipts kept : ledger.parallel().map(builds, build -> receiptsOf(build.id().number()))) {
      kept.receipts().forEach(receipt -> byKey.put(receipt.key(), receipt));
    }
    return byKey;
  }

  private Receipts receiptsOf(int build) {
    return receipts.get(build).orElseThrow(() -> receipts.missing(build));
  }
}
