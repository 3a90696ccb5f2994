package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.IngestLog;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.RequiredFiles;
import dev.hivespeedy.ledger.model.WorkLog;
import dev.hivespeedy.pipeline.raw.RecentCopies;
import dev.hivespeedy.table.BadData;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Decides which raw files a period's next commit must still cover after a build is dropped. Without
 * this, files that expired during a long hold would be missing from the next build unnoticed.
 */
final class RequiredRawFiles {
  private RequiredRawFiles() {}

  static RequiredFiles after(
      LiveBuild dropped, @Nullable AdmittedFiles admitted, Observations seen, Instant now) {
    if (!seen.source().equals(dropped.build().source())) {
      return RequiredFiles.NONE;
    }
    Collection<Receipt> read = dropped.log().receipts().values();
    Set<String> excused =
        new HashSet<>(new DeletionRules(seen, dropped, admitted).goneBeforeWaitEnded());
    excused.addAll(seen.rawFiles().unsettled());
    read.stream()
        .filter(causesHold(dropped, seen.table(), seen.history()))
        .forEach(receipt -> excused.add(receipt.key()));
    Set<FileContent> maybeRenamed = contentsOfPossibleRenames(dropped.log(), seen.table(), now);
    Set<FileContent> alreadyRequired = new HashSet<>();
    List<Receipt> due = new ArrayList<>();
    for (Receipt receipt : read) {
      if (waitIsOverFor(receipt, seen, now)) {
        FileContent content = receipt.content().filter(maybeRenamed::contains).orElse(null);
        boolean secondName =
            content != null && !excused.contains(receipt.key()) && !alreadyRequired.add(content);
        if (!secondName) {
          due.add(receipt);
        }
      }
    }
    return seen.history().required().plus(due).without(excused::contains);
  }

  /**
   * Two equal files count as the two names of one file only until the next sweep would have shown
   * the end of a rename. One that goes later, as during an outage or a hold, may have been deleted.
   */
  private static Set<FileContent> contentsOfPossibleRenames(
      IngestLog log, Table table, Instant now) {
    Duration untilListed = table.source().sweepInterval().plus(DeletionRules.LISTING_TOLERANCE);
    Instant since = ObjectUtils.max(now.minus(untilListed), RecentCopies.earliestRead(log));
    return log.receiptsLoggedAfter(since).stream()
        .flatMap(receipt -> receipt.content().stream())
        .collect(Collectors.toSet());
  }

  /**
   * Whether the file is due: its folder's wait is over, or the period's first commit is overdue.
   * Until then a user may delete the file, and the period does not need it.
   */
  private static boolean waitIsOverFor(Receipt receipt, Observations seen, Instant now) {
    boolean firstCommitIsDue =
        seen.history().revision().isEmpty() && seen.schedule().waitIsOver(now);
    return firstCommitIsDue || seen.schedule().ofFolderHolding(receipt.key()).waitIsOver(now);
  }

  /** Tells the files whose deletion may be the remedy of the build's hold, and so is no loss. */
  private static Predicate<Receipt> causesHold(LiveBuild live, Table table, PeriodHistory history) {
    BadData limits = table.badData();
    WorkLog work = live.work();
    long recordBytes = live.log().meanRecordBytes();
    long hidden = work.hidden().estimate(recordBytes);
    Predicate<Receipt> aboveRatio =
        receipt -> {
          long inFile = work.hiddenIn(receipt.key()).estimate(recordBytes);
          return limits.isAboveRatio(
              work.rejectedFrom(receipt.key()) + inFile, receipt.rowCounts().staged() + inFile);
        };
    boolean rejectsCurable =
        isMostlyGood(live, aboveRatio)
            && limits.isExceededBy(work.rejected() + hidden, live.log().counts().staged() + hidden);
    boolean partitionsCurable =
        isMostlyGood(live, Receipt::tooManyPartitions)
            && (live.log().exceeds(table.partitioning().maxPartitions())
                || history.isHeldFor(HoldReason.TOO_MANY_PARTITIONS));
    return receipt ->
        receipt.wasRefused()
            || (receipt.damage() != null && limits.damagedFile() == DamagedFilePolicy.HOLD)
            || (rejectsCurable && aboveRatio.test(receipt))
            || (partitionsCurable && receipt.tooManyPartitions());
  }

  /**
   * If most of a period's files are bad, the columns are wrong, and deleting files cures nothing. A
   * late build has the columns of a revision that was good.
   */
  private static boolean isMostlyGood(LiveBuild live, Predicate<Receipt> isBad) {
    List<Receipt> withRows =
        live.log().receipts().values().stream()
            .filter(receipt -> receipt.rowCounts().staged() > 0)
            .toList();
    return !live.build().isFull() || 2 * withRows.stream().filter(isBad).count() <= withRows.size();
  }
}
