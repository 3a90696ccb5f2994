package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.store.StoredFile;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The raw files that must not be admitted again. A build's files stay here until it is committed,
 * and then as covered: were they forgotten at the seal, a repeated notification would enter a late
 * build, and the books would still balance.
 *
 * @param covered by the committed chain; empty if a full build is to replace it
 * @param read by the live build
 */
record KnownFiles(
    Supplier<Map<String, Receipt>> covered,
    Map<String, Receipt> read,
    @Nullable AdmittedFiles intake) {

  @Nullable Receipt receipt(String key) {
    Receipt receipt = read.get(key);
    return receipt != null ? receipt : covered.get().get(key);
  }

  /** Then it stays as it is until the next build begins. */
  boolean isOfNoBuild() {
    return read.isEmpty() && intake == null;
  }

  /** The version that was read, or is being read. */
  @Nullable StoredFile version(String key) {
    Receipt receipt = receipt(key);
    if (receipt != null) {
      return receipt.file();
    }
    return intake == null ? null : intake.inFlight(key);
  }
}
