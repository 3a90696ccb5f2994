package dev.hivespeedy.status;

import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Finds records in a committed period's raw files that belong to a later period, by {@code
 * maxLead}, and that this later period does not have. They are neither rows nor rejects so far.
 */
public record RecordsElsewhere(Table table, Ledger ledger) {

  /** Gives one note for each later period that {@code asked} accepts and that lacks records. */
  public List<String> notes(Period folder, Predicate<Period> asked) {
    List<Period> later =
        PeriodFeeds.of(table).periodsFedBy(folder).stream()
            .filter(period -> period.compareTo(folder) > 0 && asked.test(period))
            .toList();
    List<String> notes = new ArrayList<>();
    try {
      Collection<Receipt> read =
          later.isEmpty()
              ? List.of()
              : ledger.period(folder).readCommittedReceipts().byKey().values();
      for (Period period : later) {
        List<Receipt> feeding = read.stream().filter(it -> it.recordsOf(period) > 0).toList();
        if (!feeding.isEmpty()) {
          addNote(folder, feeding, ledger.period(period), notes);
        }
      }
    } catch (LedgerException.Damaged e) {
      notes.add("Records of later periods could not be counted: " + e.getMessage());
    }
    return notes.stream().map(DisplayText::printable).toList();
  }

  private static void addNote(
      Period folder, List<Receipt> feeding, PeriodLedger later, List<String> notes) {
    Map<String, Receipt> covered = later.readCommittedReceipts().byKey();
    long lacking =
        feeding.stream()
            .filter(receipt -> !covered.containsKey(receipt.key()))
            .mapToLong(receipt -> receipt.recordsOf(later.period()))
            .sum();
    if (lacking > 0) {
      notes.add(
          "The raw files of %s hold %s of %s, which %s."
              .formatted(
                  folder,
                  DisplayText.count(lacking, "record"),
                  later.period(),
                  later.history().revision().isEmpty()
                      ? "is not committed yet"
                      : "does not have them. If it is past lateFiles.horizon, add a rebuild of it"));
    }
  }
}
