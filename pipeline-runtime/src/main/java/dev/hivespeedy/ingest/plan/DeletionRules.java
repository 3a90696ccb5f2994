package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.pipeline.raw.DeletedFiles;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what follows when raw files that were read are gone. docs/guarantees.md has the cases.
 *
 * @param live the live build, if there is one
 * @param admitted its state, if this job has any
 */
record DeletionRules(
    Observations seen, @Nullable LiveBuild live, @Nullable AdmittedFiles admitted) {

  /**
   * A listing tells that a file is gone, but not when it went. One that begins within this time of
   * the wait's end counts as showing the folder at that end. A later one follows an outage.
   */
  static final Duration LISTING_TOLERANCE = Duration.ofMinutes(5);

  /** The files that the live build has read, and that were gone when their folder's wait ended. */
  Set<String> goneBeforeWaitEnded() {
    if (live == null || admitted == null || admitted.isSealed() || live.log().isSealed()) {
      return Set.of(); // The listing for the seal had them all.
    }
    FolderChanges changes = seen.rawFiles().changes();
    return Stream.concat(changes.deletedFromLive().stream(), changes.readTwiceByLive().stream())
        .filter(live.log().receipts()::containsKey)
        .filter(key -> wentBeforeWaitEnded(folderOf(key), live.build(), changes.listedAt()))
        .collect(Collectors.toSet());
  }

  /**
   * An earlier period's folder gets no tolerance. That period is committed when its wait ends, and
   * a user may delete its raw files at once, while they still hold the first rows of this period.
   */
  private boolean wentBeforeWaitEnded(Period folder, Build build, Instant listedAt) {
    PeriodSchedule schedule = seen.schedule().of(folder);
    Instant deadline =
        folder.compareTo(build.id().period()) < 0
            ? schedule.waitEnd()
            : schedule.latestWaitEnd().plus(LISTING_TOLERANCE);
    return build.startedAt().isBefore(schedule.latestWaitEnd()) && listedAt.isBefore(deadline);
  }

  /** Whether one of {@link #goneBeforeWaitEnded} lay in another period's folder. */
  boolean concernsOtherFolder() {
    return goneBeforeWaitEnded().stream()
        .anyMatch(key -> !folderOf(key).equals(seen.scope().period()));
  }

  /**
   * Why the live build has rows that the period must not have, if it does. It is then never sealed.
   */
  Optional<String> surplusRows() {
    return seen.rawFiles().changes().readTwiceByLive().stream()
        .min(Comparator.naturalOrder())
        .map(key -> key + " was renamed, and read under both names")
        .or(
            () ->
                goneBeforeWaitEnded().stream()
                    .filter(this::gaveRecords)
                    .min(Comparator.naturalOrder())
                    .map(key -> key + " was deleted before the wait ended"));
  }

  /**
   * The hold for a folder in which files that were read are gone and others have come. If the new
   * files were merged from the old, adding them would double rows; if not, leaving the old ones out
   * would lose rows. Only a person can tell.
   */
  Optional<Hold> replacementHold() {
    if (seen.rawFiles().changes().deleted().isEmpty()
        || seen.table().lateFiles().afterDeletion() == LatePolicy.APPEND
        || surplusRows().isPresent()) {
      return Optional.empty();
    }
    Location source = seen.table().source().layout().root();
    for (var entry : seen.rawFiles().changes().deleted().entrySet()) {
      DeletedFiles deleted = entry.getValue();
      List<String> replacements =
          deleted.successor() != null
              ? List.of(deleted.successor())
              : newFiles(entry.getKey())
                  .filter(key -> folderOf(key).equals(entry.getKey()))
                  .toList();
      if (!replacements.isEmpty()) {
        return Optional.of(
            deleted.replacedBy(Collections.min(replacements), replacements.size(), source));
      }
    }
    return Optional.empty();
  }

  /** The files that are about to be added, and that may have come after the deleted ones. */
  private Stream<String> newFiles(Period folder) {
    Stream<String> waiting = seen.rawFiles().waiting().stream();
    if (live == null || admitted == null) {
      return seen.table().lateFiles().policy() == LatePolicy.HOLD ? Stream.empty() : waiting;
    }
    // Before the folder's wait ends, a full build admits notified files without a listing. They may
    // replace the deleted ones, unless a listing after that wait still had all files.
    Instant waitEnd = seen.schedule().of(folder).waitEnd();
    boolean admittedUnlisted =
        live.build().startedAt().isBefore(waitEnd)
            && seen.rawFiles().changes().intactAt().isBefore(waitEnd);
    if (live.build().isFull() && !admittedUnlisted) {
      return waiting;
    }
    Set<String> deleted = seen.rawFiles().changes().deletedFromLive();
    Stream<String> read =
        live.log().receipts().values().stream()
            .filter(receipt -> receipt.records() > 0 && !deleted.contains(receipt.key()))
            .map(Receipt::key);
    return Stream.of(waiting, admitted.inFlight().keySet().stream(), read)
        .flatMap(Function.identity());
  }

  private boolean gaveRecords(String key) {
    Receipt receipt = live == null ? null : live.log().receipts().get(key);
    return receipt != null && receipt.records() > 0;
  }

  private Period folderOf(String key) {
    return seen.schedule().ofFolderHolding(key).period();
  }
}
