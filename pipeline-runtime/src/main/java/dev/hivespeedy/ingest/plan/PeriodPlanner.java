package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.ledger.model.SourceFolders;
import dev.hivespeedy.pipeline.FoundSuccess;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PeriodLogger;
import dev.hivespeedy.pipeline.PeriodScope;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes one period from its first raw file to its seal, and again for late files and rebuilds. */
final class PeriodPlanner {
  private static final PeriodLogger LOG = PeriodLogger.of(PeriodPlanner.class);

  /** Where a step left the period. */
  enum State {
    /** A build is on its way to a commit. */
    BUILDING,
    /** Waiting for a listing, for room to begin a build, or for more late files. */
    LOOKING,
    /** Committed, Held or without files, and nothing is to be done until something changes. */
    SETTLED,
    /** Needs no planner any more. */
    RETIRED
  }

  /** A history is read anew when records of it turn out to be deleted. */
  private record Followed(PeriodHistory history, BuildId build) {}

  private final Period period;
  private final Planning planning;
  private final SourceFolders source;
  private final RawFiles rawFiles;
  private final Notes notes;
  private final Set<BuildId> forgotten = new HashSet<>();
  private @Nullable AdmittedFiles intake;
  private @Nullable Followed followed;
  private @Nullable Map<String, Receipt> covered;
  private PeriodEnd periodEnd = new PeriodEnd();
  private boolean stepped;
  private boolean outlived;

  /** The last moment at which the live build was not in doubt. */
  private Instant trustedUntil = Instant.EPOCH;

  /** A dropped build's files came within the horizon, even if its hold has outlasted that. */
  private boolean redoing;

  PeriodPlanner(Period period, Planning planning, @Nullable AdmittedFiles restored) {
    this.period = period;
    this.planning = planning;
    this.source = SourceFolders.of(planning.sweeper().layout(), period);
    this.rawFiles = new RawFiles(period, planning.sweeper(), planning.output()::repeated);
    this.notes = new Notes(period);
    this.intake = restored;
  }

  Optional<AdmittedFiles> intake() {
    return Optional.ofNullable(intake);
  }

  /** The period has not been looked at yet, and this job reads nothing for it. */
  boolean isCold() {
    return !stepped && intake == null;
  }

  void notified(StoredFile file) {
    rawFiles.notified(file);
  }

  State step(
      Table table, Optional<Encoding> newEncoding, Period first, Instant now, boolean mayBegin) {
    PeriodLedger ledger = planning.follower().period(period);
    stepped = true;
    followLog(ledger);
    if (ledger.history().isHeldFor(HoldReason.DAMAGED_LEDGER)) {
      rawFiles.takeNotifications(); // Sweeps will find them again.
      return State.SETTLED;
    }
    var rules =
        new BuildRules(
            new PeriodScope(table, first, period, ledger.history()),
            planning.origin(),
            source,
            PeriodSchedule.of(table, period, planning.mode()),
            newEncoding,
            planning.epoch().startedAt(),
            now);
    try {
      return plan(ledger, rules, mayBegin);
    } catch (LedgerException.Damaged e) {
      ledger.hold(ledger.holdFor(e));
      return State.SETTLED;
    }
  }

  private State plan(PeriodLedger ledger, BuildRules rules, boolean mayBegin) {
    Instant now = rules.now();
    if (ledger.history().unfinished().isPresent()) {
      // What the table covers is about to change.
      return ledger.history().hold().isPresent() ? State.SETTLED : State.BUILDING;
    }
    if (new Drops(planning, ledger, rules).dropRemains()) {
      return State.BUILDING;
    }
    LiveBuild live = ledger.live().orElse(null);
    if (live == null
        && !redoing
        && (rules.scope().isRetired(now) || hasOutlivedItsLedger(ledger, rules))) {
      return notes.retire(ledger, rawFiles.takeNotifications(), rules)
          ? State.RETIRED
          : State.SETTLED;
    }
    lookAtRawFiles(ledger);
    State state = live == null ? planNext(ledger, rules, mayBegin) : planLive(ledger, rules, live);
    notes.holdWhileRefused(ledger, rawFiles.findings(), rules);
    // Listing a backlog of any size again and again would make its cost grow with the square.
    boolean backlog = intake != null && intake.sealOrder().isEmpty() && rawFiles.waitingFiles() > 0;
    if (!backlog) {
      Duration interval = rules.table().source().sweepInterval();
      Instant since = planning.sweeper().dueSince(interval, now);
      rawFiles.sweepSince(
          planning.follower().turns().sweepDueSince(ledger, interval).orElse(since), now);
    }
    return state;
  }

  /** A lifecycle rule has deleted an old period's records, and its {@code _SUCCESS} shows that. */
  private boolean hasOutlivedItsLedger(PeriodLedger ledger, BuildRules rules) {
    if (ledger.history().nextVerdict() > 1 || !rules.scope().rebuilds().isEmpty()) {
      return false;
    }
    if (!outlived && !isFollowed(ledger)) {
      String folder = FileKeys.periodFolder(rules.table().partitioning(), period);
      Instant horizon = rules.now().minus(rules.table().lateFiles().horizon());
      outlived =
          FoundSuccess.read(planning.storage(), folder, ledger)
              .flatMap(FoundSuccess::unrecorded)
              .filter(success -> success.committedAt().isBefore(horizon))
              .isPresent();
    }
    return outlived;
  }

  private boolean isFollowed(PeriodLedger ledger) {
    return new Followed(ledger.history(), ledger.nextBuild()).equals(followed);
  }

  private void followLog(PeriodLedger ledger) {
    if (intake == null) {
      return;
    }
    LiveBuild live = ledger.live().orElse(null);
    if (live != null && intake.feeds(live)) {
      intake.follow(live.log());
    } else {
      planning.output().order(new PlannerMessage.Forget(intake.build()));
      forgotten.add(intake.build());
      intake = null;
    }
  }

  private void lookAtRawFiles(PeriodLedger ledger) {
    if (!isFollowed(ledger)) {
      followed = new Followed(ledger.history(), ledger.nextBuild());
      covered = null;
      rawFiles.startOver();
      rawFiles.forget(known(ledger));
    }
    rawFiles.takeIn(known(ledger));
  }

  private Known known(PeriodLedger ledger) {
    Optional<LiveBuild> live = ledger.live();
    Map<String, Receipt> read = live.map(build -> build.log().receipts()).orElse(Map.of());
    if (live.map(build -> build.build().isFull()).orElse(ledger.history().needsFullBuild())) {
      return new Known(Map::of, read, intake);
    }
    return new Known(() -> covered(ledger), read, intake);
  }

  private Map<String, Receipt> covered(PeriodLedger ledger) {
    if (covered == null) {
      covered = ledger.readCovered();
    }
    return covered;
  }

  private State planNext(PeriodLedger ledger, BuildRules rules, boolean mayBegin) {
    Findings findings = rawFiles.findings();
    Build.Kind kind = rules.toBegin(findings).orElse(null);
    if (kind == null) {
      if (rules.table().lateFiles().policy() == LatePolicy.HOLD) {
        notes.setAside(
            ledger, Stream.concat(findings.waiting().stream(), findings.overwritten().stream()));
      }
      if (!findings.listed()) {
        return State.LOOKING;
      }
      redoing = false;
      covered = null; // A backfill leaves too many settled periods to keep all their receipts.
      return State.SETTLED;
    }
    if (!mayBegin || (kind == Build.Kind.FULL && rules.newEncoding().isEmpty())) {
      return State.LOOKING;
    }
    begin(ledger, rules, kind);
    return State.BUILDING;
  }

  private void begin(PeriodLedger ledger, BuildRules rules, Build.Kind kind) {
    planning.checkNewest(); // The newest run would have to drop a build that it did not begin.
    Optional<Revision> revision = ledger.history().revision();
    var build =
        new Build(
            ledger.nextBuild(),
            kind,
            source,
            kind == Build.Kind.FULL
                ? rules.newEncoding().orElseThrow()
                : revision.orElseThrow().base().encoding(),
            rules.recordRules(kind),
            planning.storage().nonce(),
            rules.table().targetFileBytes(),
            rules.scope().rebuilds(),
            rules.now());
    // After state that outlived its ledger, the other steps pass over a number that they were told
    // to forget. That build gets no intake, and so is dropped.
    if (ledger.begin(build) && !forgotten.contains(build.id())) {
      LOG.info(period, "Began {} build {}", kind.name().toLowerCase(Locale.ROOT), build.id());
      trustedUntil = rules.now();
      intake = new AdmittedFiles(build.id(), build.syncMarker());
      periodEnd = new PeriodEnd();
      redoing = false;
      admit(intake, rules.now()); // In this pass, in which other periods admit the same files.
      if (build.isFull() && revision.isPresent()) {
        rawFiles.startOver();
      }
    }
    planning.follower().hurry();
  }

  private State planLive(PeriodLedger ledger, BuildRules rules, LiveBuild live) {
    Findings findings = rawFiles.findings();
    if (live.work().doubt().isEmpty()) {
      trustedUntil = rules.now();
    }
    boolean held = ledger.history().hold().isPresent();
    boolean orphaned = intake == null && !live.log().isClosed() && !(held && live.isAtRest());
    String reason =
        orphaned
            ? "its Flink state is gone"
            : rules.toDrop(live, findings, trustedUntil).orElse(null);
    if (reason != null) {
      new Drops(planning, ledger, rules).drop(live.id().number(), reason);
      redoing = live.build().rebuilds().isEmpty() && ledger.history().revision().isPresent();
      return State.BUILDING;
    }
    if (intake != null
        && intake.sealOrder().isEmpty()
        && fill(intake, live.build(), rules)
        && !held) {
      return State.SETTLED;
    }

    if (held && (live.isAtRest() || findings.refusal() != null)) {
      return findings.listed() ? State.SETTLED : State.LOOKING;
    }
    return live.build().isFull() || live.log().isSealed() ? State.BUILDING : State.LOOKING;
  }

  /** Takes a build toward its seal. True if it waits for a later period's end, which is far off. */
  private boolean fill(AdmittedFiles open, Build build, BuildRules rules) {
    Instant now = rules.now();
    admit(open, now);
    PeriodSchedule schedule =
        rules.scheduleOf(
            build.isFull()
                ? period
                : open.oldest().map(AdmittedFiles.Oldest::source).orElse(period));
    if (periodEnd.isReached(open, rawFiles, schedule, now)) {
      planning.output().order(new PlannerMessage.Flush(open.build()));
    }
    sealWhenDue(open, rules.sealAt(build, open, rawFiles.findings()), rules);
    return !build.isFull()
        && open.sealOrder().isEmpty()
        && rawFiles.waitingFiles() == 0
        && now.isBefore(schedule.end())
        && planning.mode() == RunMode.CONTINUOUS;
  }

  private void admit(AdmittedFiles into, Instant now) {
    for (RawFiles.Sighting sighting : rawFiles.take(into.room())) {
      Period folder = planning.sweeper().sourceOf(sighting.file(), period);
      into.admit(sighting.file(), folder, now);
      planning
          .readings()
          .add(
              new ReadTask(sighting.file(), folder, sighting.notified(), List.of(into.build()), 0));
    }

    into.found(rawFiles.waitingFiles(), rawFiles::waitingBytes).ifPresent(planning.output()::order);

    if (rawFiles.waitingFiles() > 0) {
      planning.follower().readBy(now.plus(LedgerPoller.TICK)); // Only the log makes room for them.
    }
  }

  /** Silence never seals a build, since an outage is silent too. A listing does. */
  private void sealWhenDue(AdmittedFiles open, Instant sealAt, BuildRules rules) {
    rawFiles.sweepSince(sealAt, rules.now());
    if (rawFiles.isTakenAsOf(sealAt)) {
      open.seal(rawFiles.listedAt(), rules.now());
      open.sealOrder().ifPresent(planning.output()::order);
      planning.follower().hurry();
      LOG.info(period, "Sealed build {}", open.build());
    }
  }
}
