package dev.hivespeedy.ingest;

import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.ledger.Build;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.History;
import dev.hivespeedy.ledger.LiveBuild;
import dev.hivespeedy.ledger.LogEntry.Receipt;
import dev.hivespeedy.ledger.Note;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.Revision;
import dev.hivespeedy.ledger.SourceFolders;
import dev.hivespeedy.ledger.Verdict;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one period from its first raw file to its seal, and again for late files and rebuilds. */
final class PeriodPlanner {
  private static final Logger LOG = LoggerFactory.getLogger(PeriodPlanner.class);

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

  private final Period period;
  private final Planning planning;
  private final SourceFolders source;
  private final RawFiles rawFiles;
  private final Set<BuildId> forgotten = new HashSet<>();
  private @Nullable Intake intake;
  private @Nullable BuildId followed;
  private @Nullable Map<String, Receipt> covered;
  private @Nullable Set<String> awaitedByFlush;
  private boolean flushed;

  PeriodPlanner(Period period, Planning planning, @Nullable Intake restored) {
    this.period = period;
    this.planning = planning;
    this.source = SourceFolders.of(planning.sweeper().layout(), period);
    this.rawFiles = new RawFiles(period, planning.sweeper());
    this.intake = restored;
  }

  Optional<Intake> intake() {
    return Optional.ofNullable(intake);
  }

  /** Nothing is known of the period yet, and nothing in it is under way. */
  boolean isCold() {
    return followed == null && intake == null && planning.follower().builds(period).isEmpty();
  }

  void notified(StoredFile file) {
    rawFiles.notified(file);
  }

  State step(Table table, Period first, Instant now, boolean mayBegin) {
    PeriodLedger ledger = planning.follower().period(period);
    followLog(ledger);
    if (ledger.history().unfinished().isPresent()) {
      return State.BUILDING; // What the table covers is about to change.
    }
    var schedule = Schedule.of(table, period, planning.mode());
    var rules =
        new BuildRules(
            table,
            period,
            first,
            source,
            ledger.history(),
            schedule,
            planning.epoch().startedAt(),
            now);
    LiveBuild live = ledger.live().orElse(null);
    if (live == null && rules.isRetired()) {
      return State.RETIRED;
    }
    lookAtRawFiles(ledger, now);
    State state = live == null ? planNext(ledger, rules, mayBegin) : planLive(ledger, rules, live);
    rawFiles.sweepSince(now.minus(table.source().sweepInterval()), now);
    return state;
  }

  private void followLog(PeriodLedger ledger) {
    if (intake == null) {
      return;
    }
    LiveBuild live = ledger.live().orElse(null);
    if (live != null && intake.isFor(live.build()) && !live.log().isClosed()) {
      intake.follow(live.log());
    } else {
      planning.output().order(new Directive.Forget(intake.build()));
      forgotten.add(intake.build());
      intake = null;
    }
  }

  private void lookAtRawFiles(PeriodLedger ledger, Instant now) {
    if (!ledger.nextBuild().equals(followed)) {
      followed = ledger.nextBuild();
      covered = null;
      rawFiles.startOver();
      rawFiles.forget(known(ledger));
    }
    rawFiles.takeIn(known(ledger), now);
  }

  private Known known(PeriodLedger ledger) {
    Optional<LiveBuild> live = ledger.live();
    Map<String, Receipt> read = live.map(build -> build.log().receipts()).orElse(Map.of());
    if (live.map(build -> build.build().isFull()).orElse(ledger.history().needsFullBuild())) {
      return new Known(Map.of(), read, intake);
    }
    if (covered == null) {
      covered = ledger.readCovered();
    }
    return new Known(covered, read, intake);
  }

  private State planNext(PeriodLedger ledger, BuildRules rules, boolean mayBegin) {
    Findings findings = rawFiles.findings();
    Build.Kind kind = rules.toBegin(findings).orElse(null);
    if (kind == null) {
      if (rules.table().lateFiles().policy() == LatePolicy.HOLD) {
        setAside(ledger, findings);
      }
      return findings.listed() ? State.SETTLED : State.LOOKING;
    }
    if (!mayBegin) {
      return State.LOOKING;
    }
    begin(ledger, rules, kind);
    return State.BUILDING;
  }

  private void begin(PeriodLedger ledger, BuildRules rules, Build.Kind kind) {
    Optional<Revision> revision = ledger.history().revision();
    var build =
        new Build(
            ledger.nextBuild(),
            kind,
            source,
            kind == Build.Kind.FULL
                ? rules.table().encoding()
                : revision.orElseThrow().base().encoding(),
            UUID.randomUUID(),
            rules.table().targetFileBytes(),
            rules.rebuilds(),
            rules.now());
    // After state that outlived its ledger, the other steps pass over a number that they were told
    // to forget. That build gets no intake, and so is dropped.
    if (ledger.begin(build) && !forgotten.contains(build.id())) {
      LOG.info("Began {} build {}", build.isFull() ? "full" : "late", build.id());
      intake = new Intake(build.id(), build.syncMarker());
      awaitedByFlush = null;
      flushed = false;
      if (build.isFull() && revision.isPresent()) {
        rawFiles.startOver();
      }
    }
    planning.follower().hurry();
  }

  private void setAside(PeriodLedger ledger, Findings findings) {
    History history = ledger.history();
    Set<String> noted = history.setAside();
    List<String> keys =
        Stream.concat(findings.waiting().stream(), findings.overwritten().stream())
            .filter(key -> !noted.contains(key))
            .toList();
    if (!keys.isEmpty()) {
      LOG.warn("Set aside {} late raw files of {}, such as {}", keys.size(), period, keys.get(0));
      ledger.note(new Note.SetAside(history.revision().orElseThrow().number(), keys));
    }
  }

  private State planLive(PeriodLedger ledger, BuildRules rules, LiveBuild live) {
    Findings findings = rawFiles.findings();
    boolean held = ledger.history().hold().isPresent();
    boolean orphaned = intake == null && !live.log().isClosed() && !(held && live.isAtRest());
    String reason =
        orphaned ? "its Flink state is gone" : rules.toDrop(live, findings).orElse(null);
    if (reason != null) {
      drop(ledger, live, reason, rules.now());
      return State.BUILDING;
    }
    if (intake != null && intake.sealOrder().isEmpty()) {
      admit(intake);
      flushAtPeriodEnd(intake, rules);
      sealWhenDue(intake, rules.schedule().sealAt(live.build(), findings.lastNewFile()), rules);
    }
    if (held && live.isAtRest()) {
      return findings.listed() ? State.SETTLED : State.LOOKING;
    }
    return live.build().isFull() || live.log().isSealed() ? State.BUILDING : State.LOOKING;
  }

  private void drop(PeriodLedger ledger, LiveBuild live, String reason, Instant now) {
    planning.ledger().checkNewest(planning.epoch());
    int number = ledger.history().nextVerdict();
    int epoch = planning.epoch().number();
    boolean doubted = live.work().doubt().isPresent();
    if (ledger.decide(new Verdict.Drop(number, live.id().number(), reason, doubted, epoch, now))) {
      LOG.warn("Dropped build {}: {}", live.id(), reason);
    }
  }

  private void admit(Intake into) {
    List<BuildId> builds = List.of(into.build());
    List<WorkItem> items =
        rawFiles.take(into.room()).stream()
            .map(sighting -> new WorkItem(sighting.file(), sighting.notified(), builds, 0))
            .toList();
    items.forEach(item -> into.admit(item.file()));
    planning.output().read(items);
  }

  /** P6: once all that came before the period's end has been read, it is rolled and converted. */
  private void flushAtPeriodEnd(Intake open, BuildRules rules) {
    Instant end = rules.schedule().end();
    if (flushed || rules.schedule().waitIsOver(rules.now())) {
      return;
    }
    rawFiles.sweepSince(end, rules.now());
    if (awaitedByFlush == null && rawFiles.isTakenAsOf(end)) {
      awaitedByFlush = new HashSet<>(open.keysInFlight());
    }
    if (awaitedByFlush != null) {
      awaitedByFlush.removeIf(key -> open.inFlight(key) == null);
      if (awaitedByFlush.isEmpty()) {
        flushed = true;
        planning.output().order(new Directive.Flush(open.build()));
      }
    }
  }

  /** Silence never seals a build, since an outage is silent too. A listing does. */
  private void sealWhenDue(Intake open, Instant sealAt, BuildRules rules) {
    rawFiles.sweepSince(sealAt, rules.now());
    if (rawFiles.isTakenAsOf(sealAt)) {
      open.seal(rules.now());
      open.sealOrder().ifPresent(planning.output()::order);
      planning.follower().hurry();
      LOG.info("Sealed build {}", open.build());
    }
  }
}
