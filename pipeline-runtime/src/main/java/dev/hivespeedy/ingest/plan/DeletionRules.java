package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.LatePolicy;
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
  private static final Duration LISTING_TOLERANCE = Duration.ofMinutes(5);

  /** The files that the live build has read, and that were gone when their folder's wait ended. */
  Set<String> goneBeforeWaitEnded() {
    if (live == null || admitted == null || admitted.isSealed()) {
      return Set.of(); // The listing for the seal had them all.
    }
    Instant listedAt = seen.rawFiles().changes().listedAt();
    return seen.rawFiles().changes().deletedFromLive().stream()
        .filter(
            key -> {
              Instant waitEnd = seen.schedule().of(folderOf(key)).latestWaitEnd();
              return live.build().startedAt().isBefore(waitEnd)
                  && listedAt.isBefore(waitEnd.plus(LISTING_TOLERANCE));
            })
        .collect(Collectors.toSet());
  }

  /**
   * Why the live build has rows that the period must not have, if it does. It is then never sealed.
   */
  Optional<String> surplusRows() {
    return Optional.ofNullable(seen.rawFiles().changes().readTwiceByLive())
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
    if (seen.table().lateFiles().afterDeletion() == LatePolicy.APPEND
        || surplusRows().isPresent()) {
      return Optional.empty();
    }
    Location source = seen.table().source().layout().root();
    for (var entry : seen.rawFiles().changes().deleted().entrySet()) {
      DeletedFiles deleted = entry.getValue();
      List<String> come =
          deleted.mergedInto() != null
              ? List.of(deleted.mergedInto())
              : newFiles(entry.getKey())
                  .filter(key -> folderOf(key).equals(entry.getKey()))
                  .toList();
      if (!come.isEmpty()) {
        return Optional.of(deleted.replacedBy(Collections.min(come), come.size(), source));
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
    // Before the folder's wait ends, a full build admits notified files without looking at the
    // folder.
    boolean unchecked = live.build().startedAt().isBefore(seen.schedule().of(folder).waitEnd());
    if (live.build().isFull() && !unchecked) {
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
    return seen.table().source().layout().periodOf(key).orElse(seen.scope().period());
  }
}
