package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.RequiredFiles;
import dev.hivespeedy.ledger.model.WorkLog;
import dev.hivespeedy.pipeline.raw.RecentCopies;
import dev.hivespeedy.table.BadData;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which raw files a period's next commit must still cover after a build is dropped. Without
 * this, files that expired during a long hold would be missing from the next build unnoticed.
 */
final class RequiredRawFiles {
  private RequiredRawFiles() {}

  static RequiredFiles after(
      LiveBuild dropped, @Nullable AdmittedFiles admitted, Observations seen, Instant now) {
    PeriodHistory history = seen.history();
    if (!seen.source().equals(dropped.build().source())) {
      return RequiredFiles.NONE;
    }

    Collection<Receipt> read = dropped.log().receipts().values();
    Set<String> excused =
        new HashSet<>(new DeletionRules(seen, dropped, admitted).goneBeforeWaitEnded());
    excused.addAll(seen.rawFiles().unsettled());
    read.stream()
        .filter(causesHold(dropped, seen.table(), history))
        .forEach(receipt -> excused.add(receipt.key()));
    List<Receipt> due =
        read.stream()
            .filter(receipt -> isDue(receipt, seen, now))
            .collect(Collectors.toCollection(ArrayList::new));
    // Equal files that a build has only just read may be the two names of a rename. That is no
    // excuse once a sealed build is Held, which can last until retention deletes one.
    if (!seen.isHeld() || !dropped.log().isSealed()) {
      Set<FileContent> recent = RecentCopies.candidatesIn(dropped.log());
      Set<FileContent> kept = new HashSet<>();
      due.removeIf(
          receipt ->
              !excused.contains(receipt.key())
                  && receipt
                      .content()
                      .filter(content -> recent.contains(content) && !kept.add(content))
                      .isPresent());
    }
    return history.required().plus(due).without(excused::contains);
  }

  /** Whether the wait is over that decides if the file belongs to the period's next commit. */
  private static boolean isDue(Receipt receipt, Observations seen, Instant now) {
    boolean firstCommitIsDue =
        seen.history().revision().isEmpty() && seen.schedule().waitIsOver(now);
    return firstCommitIsDue || seen.schedule().ofFolderHolding(receipt.key()).waitIsOver(now);
  }

  /** Tells the files whose deletion may be the remedy of the build's hold, and so is no loss. */
  private static Predicate<Receipt> causesHold(LiveBuild live, Table table, PeriodHistory history) {
    if (live.log().exceeds(table.partitioning().maxPartitions())
        || history.isHeldFor(HoldReason.TOO_MANY_PARTITIONS)) {
      return receipt -> true; // The log does not say which files have the surplus values.
    }
    BadData limits = table.badData();
    WorkLog work = live.work();
    long recordBytes = live.log().meanRecordBytes();
    long hidden = work.hidden().estimate(recordBytes);
    Predicate<Receipt> aboveRatio =
        receipt -> {
          long inFile = work.hiddenIn(receipt.key()).estimate(recordBytes);
          return limits.isAboveRatio(
              work.rejectedFrom(receipt.key()) + inFile, receipt.records() + inFile);
        };
    // If all of a period's files are above the ratio, the columns are wrong, and deleting some
    // cures nothing.
    boolean hasGoodFile =
        !live.build().isFull()
            || live.log().receipts().values().stream()
                .anyMatch(aboveRatio.negate().and(receipt -> receipt.records() > 0));
    boolean curable =
        hasGoodFile
            && limits.isExceededBy(work.rejected() + hidden, live.log().recordsRead() + hidden);
    return receipt ->
        receipt.wasRefused()
            || (receipt.damage() != null && limits.damagedFile() == DamagedFilePolicy.HOLD)
            || (curable && aboveRatio.test(receipt));
  }
}
