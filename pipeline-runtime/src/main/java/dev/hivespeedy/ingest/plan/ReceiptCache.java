package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.ReceiptChain;
import dev.hivespeedy.ledger.model.RequiredFiles;
import org.jspecify.annotations.Nullable;

/** Keeps the receipts of a period's earlier builds, because reading them costs requests. */
final class ReceiptCache {
  private @Nullable ReceiptChain committed;
  private @Nullable RequiredFiles uncommitted;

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

  /** Whether the commit watcher would hold the live or the next build if that lacked this file. */
  boolean isRequired(String key, PeriodLedger ledger) {
    if (uncommitted == null) {
      uncommitted = ledger.readUncommittedFiles();
    }
    return uncommitted.contains(key) || (isFullBuild(ledger) && committed(ledger).requires(key));
  }

  void clear() {
    committed = null;
    uncommitted = null;
  }
}
