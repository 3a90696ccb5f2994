package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.ReceiptChain;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the files that a sealed build has just read, and that equal another file of the period. A
 * rename on S3 is a copy and then a delete, so such a file may be the first half of a rename.
 *
 * @param chain the receipts that the period will have once the build is committed
 */
record RecentCopies(LiveBuild live, ReceiptChain chain) {
  /** How long a copy must stand beside its original before they are committed as two files. */
  static final Duration RENAME_TIME = Duration.ofSeconds(30);

  /** Whether a copy was read so shortly before the seal that its original may be gone by now. */
  boolean exist() {
    return anyReadSince(live.log().sealedAt().orElseThrow().minus(RENAME_TIME));
  }

  /**
   * Whether the commit must wait, since the original of a copy may still be deleted. A backfill
   * does not wait, because it reads old files and new ones at the same time.
   */
  boolean delayCommit(Instant waitEnd, Instant now) {
    boolean backfill =
        live.build().isFull() && live.build().startedAt().isAfter(waitEnd.plus(RENAME_TIME));
    return !backfill && anyReadSince(now.minus(RENAME_TIME));
  }

  private boolean anyReadSince(Instant moment) {

    List<FileContent> recent = contentsOf(live.log().receiptsLoggedAfter(moment));
    if (recent.isEmpty()) {
      return false;
    }
    Map<FileContent, Long> files =
        contentsOf(chain.byKey().values()).stream()
            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    return recent.stream().anyMatch(content -> files.getOrDefault(content, 0L) > 1);
  }

  private static List<FileContent> contentsOf(Collection<Receipt> receipts) {
    return receipts.stream()
        .filter(receipt -> receipt.records() > 0)
        .flatMap(receipt -> receipt.content().stream())
        .toList();
  }
}
