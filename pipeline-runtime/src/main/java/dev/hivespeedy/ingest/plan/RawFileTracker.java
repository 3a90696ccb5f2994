package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.plan.Sweeper.Listing;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.FileSetDigest;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.pipeline.PeriodScope;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.collections4.SetUtils;
import org.jspecify.annotations.Nullable;

/**
 * What notifications and sweeps have shown of one period's raw files. Notifications make the work
 * early; only a listing makes it complete. None of this is saved, since a sweep brings it back.
 */
final class RawFileTracker {

  /** A raw file that no build has. */
  record WaitingFile(StoredFile file, boolean notified) {}

  private final Period period;
  private final Sweeper sweeper;
  private final EarlierFolderFilter earlierFolders;
  private final Runnable repeated;
  private final List<StoredFile> notifications = new ArrayList<>();
  private final Map<String, WaitingFile> waiting = new LinkedHashMap<>();
  private final Set<String> overwritten = new HashSet<>();
  private final Set<StoredFile> suspects = new HashSet<>();
  private final Map<StoredFile, Optional<Checksum>> checksums = new HashMap<>();
  private @Nullable CompletableFuture<Listing> sweep;
  private Instant sweptAt = Instant.MIN;
  private @Nullable Instant listedAt;
  private @Nullable FileSetDigest lastListing;
  private boolean unclear;
  private boolean deleted;
  private boolean coveredRemain;
  private @Nullable String refusal;
  private @Nullable Instant notifiedAt;
  private @Nullable Baseline baseline;
  private @Nullable Map<String, Receipt> committed;

  /**
   * What listings are compared with. A history is read anew when records of it turn out to be
   * deleted.
   */
  private record Baseline(
      PeriodHistory history, BuildId build, boolean withCommitted, List<Integer> earlierCommits) {}

  RawFileTracker(
      Period period, Sweeper sweeper, EarlierFolderFilter earlierFolders, Runnable repeated) {
    this.period = period;
    this.sweeper = sweeper;
    this.earlierFolders = earlierFolders;
    this.repeated = repeated;
  }

  void notified(StoredFile file) {
    notifications.add(file);
  }

  /** Takes in the notifications and a finished sweep, if the phase has any use for them. */
  RawFileStatus update(
      PeriodPhase phase,
      PeriodScope scope,
      PeriodLedger ledger,
      @Nullable AdmittedFiles admitted,
      Instant now) {
    if (phase instanceof PeriodPhase.LedgerDamaged) {
      notifications.clear();
    } else if (!(phase instanceof PeriodPhase.Retired
        || phase instanceof PeriodPhase.Committing
        || phase instanceof PeriodPhase.Broken)) {
      Optional<LiveBuild> live = ledger.live();
      boolean withCommitted =
          !live.map(it -> it.build().isFull()).orElse(ledger.history().needsFullBuild());
      var known =
          new KnownFiles(
              withCommitted ? () -> committed(ledger) : Map::of,
              live.map(it -> it.log().receipts()).orElse(Map.of()),
              admitted);
      var current =
          new Baseline(
              ledger.history(),
              ledger.nextBuild(),
              withCommitted,
              earlierFolders.commitsToWatch(scope));
      if (!current.equals(baseline)) {
        baseline = current;
        committed = null;
        startOver();
        forget(known);
      }
      takeIn(known);
      earlierFolders.takeNeeded(scope, ledger).stream()
          .filter(needed -> known.version(needed.file().key()) == null)
          .forEach(needed -> waiting.putIfAbsent(needed.file().key(), needed));
    }
    notifiedAt = notifications.isEmpty() ? null : Objects.requireNonNullElse(notifiedAt, now);
    return new RawFileStatus(
        waiting.keySet(),
        overwritten,
        deleted,
        coveredRemain,
        earlierFolders.hasUndecided() ? null : listedAt,
        refusal,
        sweptAt,
        sweep != null,
        unclear,
        notifiedAt);
  }

  private Map<String, Receipt> committed(PeriodLedger ledger) {
    if (committed == null) {
      committed = ledger.readCovered();
    }
    return committed;
  }

  /** A backfill leaves too many settled periods to keep all their receipts in memory. */
  void releaseReceipts() {
    earlierFolders.releaseReceipts();
    committed = null;
  }

  /** The notified files that are neither in the table nor counted as set aside. */
  List<String> takeUncommittedNotified(PeriodLedger ledger) {
    Set<String> known = SetUtils.union(ledger.readCovered().keySet(), ledger.history().setAside());
    return takeNotifications().stream()
        .filter(file -> sweeper.sourceOf(file, period).compareTo(period) >= 0)
        .map(StoredFile::key)
        .distinct()
        .filter(key -> !known.contains(key))
        .toList();
  }

  private List<StoredFile> takeNotifications() {
    List<StoredFile> taken = List.copyOf(notifications);
    notifications.clear();
    return taken;
  }

  /** Sorts the notifications, and a listing if one has come in, into new and known files. */
  void takeIn(KnownFiles known) {
    for (StoredFile file : takeNotifications()) {
      StoredFile version = known.version(file.key());
      if (file.equals(version) || (version == null && waiting.containsKey(file.key()))) {
        repeated.run();
      } else if (version == null) {
        sighted(new WaitingFile(file, true));
      } else {
        unclear = true; // An overwrite, or a stale notification.
      }
    }
    if (sweep != null && sweep.isDone()) {
      Listing listing = Parallel.await(sweep);
      sweep = null;
      takeIn(listing, known);
    }
  }

  private void takeIn(Listing listing, KnownFiles known) {
    refusal = listing.refusal();
    unclear = false;
    if (refusal != null) {
      return;
    }
    // A settled period's receipts are read again only if its listing changes.
    FileSetDigest digest = known.isOfNoBuild() ? listing.digest() : null;
    if (digest == null || !digest.equals(lastListing)) {
      sort(listing, known);
    }
    lastListing = suspects.isEmpty() ? digest : null;
    if (!unclear) {
      listedAt = listing.startedAt();
    }
  }

  private void sort(Listing listing, KnownFiles known) {
    checksums.putAll(listing.checksums());
    overwritten.clear();
    suspects.clear();
    int stillThere = 0;
    int covered = 0;
    for (StoredFile file : listing.files()) {
      StoredFile version = known.version(file.key());
      Receipt receipt = known.receipt(file.key());
      if (version == null) {
        sighted(new WaitingFile(file, false));
      } else if (receipt == null) {
        unclear |= !version.equals(file); // Its receipt will say which version was read.
      } else if (!version.equals(file) || receipt.wasRefused()) {
        compare(file, receipt);
      }
      stillThere += known.read().containsKey(file.key()) ? 1 : 0;
      covered += receipt == null ? 0 : 1;
    }
    deleted = stillThere < known.read().size();
    coveredRemain = known.isOfNoBuild() && covered == known.covered().get().size();
  }

  private void sighted(WaitingFile sighting) {
    if (!earlierFolders.offer(sighting)) {
      waiting.putIfAbsent(sighting.file().key(), sighting);
    }
  }

  private void compare(StoredFile file, Receipt receipt) {
    if (receipt.file().size() != file.size()) {
      overwritten.add(file.key());
    } else if (!checksums.containsKey(file)) {
      suspects.add(file);
      unclear = true;
    } else if (!Optional.ofNullable(receipt.checksum()).equals(checksums.get(file))) {
      overwritten.add(file.key());
    } else if (receipt.wasRefused()) {
      suspects.add(file); // A permission that is given back changes no ETag.
    }
  }

  void sweep(Instant now) {
    sweptAt = now;
    sweep = sweeper.sweep(period, List.copyOf(suspects), now);
  }

  /** Files that were known may be so no longer, and only a new listing can bring them back. */
  void startOver() {
    earlierFolders.startOver();
    sweep = null;
    sweptAt = Instant.MIN;
    listedAt = null;
    lastListing = null;
    refusal = null;
    overwritten.clear();
    deleted = false;
    coveredRemain = false;
  }

  /** Lets go of waiting files that another timeline's build turns out to have. */
  void forget(KnownFiles known) {
    waiting.keySet().removeIf(key -> known.version(key) != null);
  }

  List<WaitingFile> take(int most) {
    List<WaitingFile> taken = waiting.values().stream().limit(most).toList();
    taken.forEach(sighting -> waiting.remove(sighting.file().key()));
    return taken;
  }

  int waitingFiles() {
    return waiting.size();
  }

  long waitingBytes() {
    return waiting.values().stream().mapToLong(sighting -> sighting.file().size()).sum();
  }
}
