package dev.hivespeedy.pipeline;

import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.sql.compile.EventTimeInputs;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.RecordRules;
import dev.hivespeedy.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.collections4.MapUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells a period which files it must read in an earlier folder that feeds it by {@code maxLead}.
 *
 * <p>As a rule only the folder's last few files hold records of the next period. The folder's own
 * period reads every file, and each of its receipts counts the records that belong to other
 * periods. So the next period can skip a file whose receipt has none for it.
 *
 * @param live the receipts of the live build of the folder's own period
 * @param committed the receipts of that period's revision
 * @param sizesByPeriod for each other period, the sizes of the committed files that have records of
 *     it
 */
public record EarlierFolder(
    Map<String, Receipt> live,
    Map<String, Receipt> committed,
    Map<Period, Set<Long>> sizesByPeriod) {

  /** Leaves out receipts that were made with another event time than the table now has. */
  public static EarlierFolder read(PeriodLedger ledger, Table table) {
    boolean revisionAgrees =
        ledger.history().revision().map(Revision::builds).orElse(List.of()).stream()
            .filter(Build::maxLeadIsKnown)
            .allMatch(build -> agrees(build, table));
    Map<String, Receipt> committed = revisionAgrees ? readCommitted(ledger) : Map.of();
    return new EarlierFolder(
        ledger
            .live()
            .filter(live -> agrees(live.build(), table))
            .map(live -> live.log().receipts())
            .orElse(Map.of()),
        committed,
        sizesByPeriod(committed.values()));
  }

  private static Map<Period, Set<Long>> sizesByPeriod(Collection<Receipt> receipts) {
    Map<Period, Set<Long>> sizes = new HashMap<>();
    for (Receipt receipt : receipts) {
      for (Period other : MapUtils.emptyIfNull(receipt.otherPeriods()).keySet()) {
        sizes.computeIfAbsent(other, unused -> new HashSet<>()).add(receipt.file().size());
      }
    }
    return sizes;
  }

  private static Map<String, Receipt> readCommitted(PeriodLedger ledger) {
    try {
      return ledger.readCommittedReceipts().byKey();
    } catch (LedgerException.Damaged e) {
      return Map.of(); // That holds the folder's own period. Others only have to read more.
    }
  }

  /** Whether the receipts of this build say which records the table's other periods get. */
  public static boolean agrees(Build build, Table table) {
    RecordRules rules = build.rules();
    List<Column> columns = build.encoding().columns();
    return rules != null
        && rules.eventTime() != null
        && rules.eventTime().equals(table.partitioning().eventTime())
        && EventTimeInputs.of(columns, rules).equals(EventTimeInputs.of(table, columns));
  }

  /**
   * Whether the period must read the file.
   *
   * @param base the full build that the period's rows come from, or null for one that begins now.
   *     If 0.1.0 began it, the earlier period has already counted most such records as its rejects.
   *     The period then reads only the files that a newer build has found records for it in, so
   *     that an upgrade does not reopen every period.
   */
  public boolean mustRead(StoredFile file, Period period, @Nullable Build base) {
    Receipt receipt = receiptOf(file);
    if (receipt != null && receipt.recordsOf(period) > 0) {
      return true;
    }
    if (base != null && !base.maxLeadIsKnown()) {
      // A file that was renamed after it was read has its receipt under the old name.
      return receipt == null && sizesByPeriod.getOrDefault(period, Set.of()).contains(file.size());
    }
    return receipt == null
        || receipt.otherPeriods() == null
        || receipt.damage() != null
        || !receipt.file().equals(file);
  }

  /** The newest receipt of the file's key, which may be for another version of the file. */
  public @Nullable Receipt receiptOf(StoredFile file) {
    return live.getOrDefault(file.key(), committed.get(file.key()));
  }
}
