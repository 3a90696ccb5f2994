package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.ReceiptChain;
import dev.hivespeedy.ledger.model.RequiredFiles;
import dev.hivespeedy.store.StoredFile;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Keeps the receipts of a period's earlier builds, because reading them costs requests. */
final class ReceiptCache {
  private @Nullable ReceiptChain committed;
  private @Nullable Uncommitted uncommitted;

  /** The files that dropped builds have read, and their sizes. */
  private record Uncommitted(RequiredFiles files, Set<Long> sizes) {}

  /** Whether the live build, or else the next one, is a full build. */
  static boolean isFullBuild(PeriodLedger ledger) {
    return ledger
        .live()
        .map(live -> live.build().isFull())
        .orElse(ledger.history().needsFullBuild());
  }

  ReceiptChain committed(PeriodLedger ledger) {
    if (committed == null) {
      committed = ledger.readCommittedReceipts();
    }
    return committed;
  }

  private Uncommitted uncommitted(PeriodLedger ledger) {
    if (uncommitted == null) {
      RequiredFiles files = ledger.readUncommittedFiles();
      uncommitted =
          new Uncommitted(
              files,
              files.contents().values().stream()
                  .map(FileContent::size)
                  .collect(Collectors.toSet()));
    }
    return uncommitted;
  }

  /** Whether the commit watcher would hold the live or the next build if that lacked this file. */
  boolean isRequired(String key, PeriodLedger ledger) {
    return uncommitted(ledger).files().contains(key)
        || (isFullBuild(ledger) && committed(ledger).requires(key));
  }

  /** As {@link #isRequired}, but also true if an uncommitted file may have been renamed to this. */
  boolean mayBeRequired(StoredFile file, PeriodLedger ledger) {
    return isRequired(file.key(), ledger) || uncommitted(ledger).sizes().contains(file.size());
  }

  void clear() {
    committed = null;
    uncommitted = null;
  }
}
