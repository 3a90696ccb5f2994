package dev.hivespeedy.pipeline.raw;

import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.IngestLog;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.ReceiptChain;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the files that a sealed build has just read, and that equal another file of the period. A
 * rename on S3 is a copy and then a delete, so such a file may be the first half of a rename.
 *
 * @param chain the receipts that the period will have once the build is committed
 */
public record RecentCopies(LiveBuild live, ReceiptChain chain) {
  /** How long a copy must stand beside its original before they are committed as two files. */
  private static final Duration RENAME_TIME = Duration.ofSeconds(30);

  /**
   * The contents that a build has read so late that they may be half of a rename: just before the
   * listing for its seal, or after it. Until the seal, that is all of them.
   */
  public static Set<FileContent> candidatesIn(IngestLog log) {
    Instant since = log.sealedAsOf().map(listed -> listed.minus(RENAME_TIME)).orElse(Instant.MIN);
    return Set.copyOf(contentsOf(log.receiptsLoggedAfter(since)));
  }

  /** Whether the build has such a file, whose original may be gone by now. */
  public boolean exist() {
    return anyIsInTwoFiles(candidatesIn(live.log()));
  }

  /**
   * Whether the commit must wait, since the original of a copy may still be deleted. A backfill
   * does not wait, because it reads old files and new ones at the same time.
   */
  public boolean delayCommit(Instant waitEnd, Instant now) {
    boolean backfill =
        live.id().number() == 1 && live.build().startedAt().isAfter(waitEnd.plus(RENAME_TIME));
    return !backfill
        && anyIsInTwoFiles(contentsOf(live.log().receiptsLoggedAfter(now.minus(RENAME_TIME))));
  }

  private boolean anyIsInTwoFiles(Collection<FileContent> recent) {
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
