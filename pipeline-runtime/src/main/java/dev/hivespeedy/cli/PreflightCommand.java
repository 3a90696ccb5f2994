package dev.hivespeedy.cli;

import dev.hivespeedy.cli.preflight.Preflight;
import dev.hivespeedy.cli.preflight.PreflightReport;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.status.DisplayText;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "preflight",
    description =
        "Tries the stores, the stream and the catalog, and runs sample records through the columns.")
final class PreflightCommand extends TableSubcommand {
  @Option(
      names = "--period",
      paramLabel = "P",
      description = "The period to sample. Default: the newest recent one with raw files.")
  private @Nullable String period;

  @Option(
      names = "--records",
      paramLabel = "N",
      description = "The sample's size. Default: ${DEFAULT-VALUE}.")
  private int records = 10_000;

  @Override
  public Integer call() throws IOException {
    ResourceText resource = unsettled();
    Table table = resource.asWritten().withDefaultLayout();
    new FunctionCheck(table).withoutCatalog();
    Period sampled = period == null ? null : parsePeriod(period, table);
    PrintWriter out = out();
    var report =
        new PreflightReport(
            (level, text) -> out.printf("%-4s  %s%n", level, DisplayText.printable(text)));
    new Preflight(resource, Instant.now(), report).run(sampled, records);
    int failures = report.failures();
    String verdict =
        failures == 0 ? "No check failed." : DisplayText.count(failures, "check") + " failed.";
    List<String> warnings = report.warnings();
    out.println(
        warnings.isEmpty()
            ? verdict
            : verdict + " Note " + DisplayText.count(warnings.size(), "warning") + ":");
    warnings.forEach(warning -> out.println("  " + DisplayText.printable(warning)));
    return failures == 0 ? Exit.DONE : Exit.FAILED;
  }
}
