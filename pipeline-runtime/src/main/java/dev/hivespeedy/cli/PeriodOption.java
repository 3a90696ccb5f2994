package dev.hivespeedy.cli;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.Tables;
import java.util.function.Function;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option {@code --period P}. */
final class PeriodOption {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--period",
      required = true,
      paramLabel = "P",
      description = "The period, such as 2021-05-29.")
  private String text;

  Period of(Table table) {
    return parse(text, table, message -> new ParameterException(command.commandLine(), message));
  }

  static Period parse(String text, Table table, Function<String, ParameterException> wrongUsage) {
    Grain grain = table.partitioning().calendar().grain();
    return Tables.period(text, grain)
        .orElseThrow(
            () ->
                wrongUsage.apply(
                    "%s is not a period of this table. Write it as %s."
                        .formatted(text, grain == Grain.DAY ? "2021-05-29" : "2021-05-29T13")));
  }
}
