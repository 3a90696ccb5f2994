package dev.hivespeedy.cli;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.rejects.RejectCopies;
import dev.hivespeedy.pipeline.rejects.RejectedRecords;
import dev.hivespeedy.pipeline.staged.RejectReader;
import dev.hivespeedy.status.InputNotes;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.collections4.ListUtils;

/**
 * Prints a period's rejects with their records. It takes a record from its copy if the caller may
 * read one, and otherwise from the raw file.
 */
record RejectPrinter(
    Table table, PipelineStores stores, Consumer<String> lines, Consumer<String> warnings) {
  void print(PeriodLedger ledger) throws IOException {
    List<RejectFile> files = withoutDeleted(ledger);
    RejectCopies copies = RejectCopies.of(table).orElse(null);
    if (copies != null && !files.isEmpty()) {
      files = printCopied(files, copies, ledger.period());
    }
    if (!files.isEmpty()) {
      RejectedRecords.ofPeriod(table, stores, ledger)
          .forEach(files, (file, reject, record) -> lines.accept(record.lineOf(reject)));
    }
  }

  private List<RejectFile> withoutDeleted(PeriodLedger ledger) {
    List<RejectFile> deleted =
        RejectReader.deletedOfRelease010(stores.work(), ledger, ledger.rejects());
    if (!deleted.isEmpty()) {
      warnings.accept(InputNotes.ofDeletedRejects(deleted));
    }
    return ListUtils.subtract(ledger.rejects(), deleted);
  }

  /** Returns the files that were not printed. */
  private List<RejectFile> printCopied(List<RejectFile> files, RejectCopies copies, Period period)
      throws IOException {
    List<RejectFile> left = new ArrayList<>();
    int next = 0;
    try {
      Map<String, StoredFile> listed = copies.list(period);
      for (; next < files.size(); next++) {
        StoredFile copy = listed.get(files.get(next).key());
        if (copy == null) {
          left.add(files.get(next));
        } else {
          copies.forEachLine(copy, lines);
        }
      }
    } catch (StoreException.Refused e) {
      warnings.accept("The copies in badData.keepRecordsIn are not used. " + e.getMessage());
      left.addAll(files.subList(next, files.size()));
    }
    return left;
  }
}
