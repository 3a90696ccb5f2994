package dev.hivespeedy.cli;

import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import picocli.CommandLine.Option;

/** A command that works on the period given by {@code --period P}. */
abstract class PeriodSubcommand extends TableSubcommand {
  @Option(
      names = "--period",
      required = true,
      paramLabel = "P",
      description = "The period, such as 2021-05-29.")
  private String text;

  Period period(Table table) {
    return parsePeriod(text, table);
  }
}
