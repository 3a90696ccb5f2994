package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.ReceiptChain;
import dev.hivespeedy.store.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The raw files that must not be admitted again. A file stays known from its admission until its
 * build is dropped or replaced. If it were forgotten at the seal, a repeated notification would put
 * it into a late build as well.
 *
 * @param committed the receipts of the revision, which cost requests to read. They are empty if a
 *     full build is to replace the revision
 * @param live the receipts of the live build
 * @param inFlight the files that the live build has admitted, and has no receipt for yet
 */
record KnownFiles(
    Supplier<ReceiptChain> committed, Map<String, Receipt> live, Map<String, StoredFile> inFlight) {
  /** The version under this key that was read, or is being read. */
  @Nullable StoredFile version(String key) {
    Receipt receipt = live.containsKey(key) ? live.get(key) : committed.get().byKey().get(key);
    return receipt != null ? receipt.file() : inFlight.get(key);
  }

  /** The committed receipts, followed by those of the live build. */
  ReceiptChain receipts() {
    return committed.get().plus(live.values());
  }

  /** The same without the committed receipts whose keys are not among these files. */
  KnownFiles amongOnly(List<StoredFile> files) {
    ReceiptChain listed =
        committed
            .get()
            .restrictedTo(files.stream().map(StoredFile::key).collect(Collectors.toSet()));
    return new KnownFiles(() -> listed, live, inFlight);
  }
}
