package dev.hivespeedy.cli;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.cli.run.StoreAccessCheck;
import dev.hivespeedy.cli.verify.Audit;
import dev.hivespeedy.ledger.model.RowCounts;
import dev.hivespeedy.ledger.model.Totals;
import dev.hivespeedy.status.DisplayText;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(
    name = "verify",
    description = "Audits a period: raw files against the ledger against the table's rows.")
final class VerifyCommand extends PeriodSubcommand {
  @Override
  public Integer call() throws IOException {
    Table table = resource().table();
    return verify(table, period(table), out());
  }

  static int verify(Table table, Period period, PrintWriter out) {
    Audit.Report report = new Audit(table, StoreAccessCheck.open(table), period).run();
    report.differences().forEach(difference -> out.println(DisplayText.printable(difference)));
    if (!report.differences().isEmpty()) {
      out.println(
          period + " has " + DisplayText.count(report.differences().size(), "difference") + ".");
      return Exit.ATTENTION;
    }
    Totals totals = report.totals();
    RowCounts counts = totals.counts();
    out.printf(
        "%s is whole: %s from %s. %s reads %s in %s of %s, and %s rejected.%n",
        period,
        DisplayText.count(counts.records(), "record"),
        DisplayText.count(totals.rawFiles(), "raw file"),
        table.encoding().format() == FileFormat.RCFILE ? "Hive" : table.encoding().format().label(),
        DisplayText.count(totals.rows(), "row"),
        DisplayText.count(totals.files(), "file"),
        DisplayText.count(totals.partitions(), "partition"),
        DisplayText.number(counts.rejected()) + (counts.rejected() == 1 ? " was" : " were"));
    if (counts.isTransformed()) {
      out.printf(
          "The transform added %s, filtered out %s and dropped %s.%n",
          DisplayText.count(counts.expanded(), "row"),
          DisplayText.number(counts.filtered()),
          DisplayText.count(counts.duplicates(), "duplicate"));
    }
    report.notes().forEach(out::println);
    return Exit.DONE;
  }
}
