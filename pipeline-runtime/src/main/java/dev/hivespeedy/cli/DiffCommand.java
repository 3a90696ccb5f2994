package dev.hivespeedy.cli;

import dev.hivespeedy.embedded.Access;
import dev.hivespeedy.rows.Diff;
import dev.hivespeedy.rows.OldTable;
import dev.hivespeedy.rows.PeriodFiles;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "diff",
    description =
        "Compares a period with the old job's table, whatever the order of rows or files.")
final class DiffCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private TableOption file;
  @Mixin private PeriodOption period;

  @Option(
      names = "--against",
      paramLabel = "LOCATION",
      converter = Folder.class,
      description =
          "The old table's folder. Its files must have our columns, and RCFiles our SerDe.")
  private @Nullable Location folder;

  @Option(
      names = "--against-table",
      paramLabel = "DATABASE.TABLE",
      description =
          "The old table, in the resource's catalog, which says where and how to read it.")
  private @Nullable String name;

  @Override
  public Integer call() throws IOException {
    if ((folder == null) == (name == null)) {
      throw usage("Name the old table, with one of --against and --against-table.");
    }
    Table table = file.resource().table();
    Period wanted = period.of(table);
    PeriodFiles ours = PeriodFiles.committed(table, Access.open(table), wanted);
    Diff diff = Diff.between(ours, old(new OldTable(table.with(ours.encoding()), wanted)));

    new DiffReport(diff, wanted, command.commandLine().getOut()).print();
    return diff.isEqual() ? Exit.DONE : Exit.ATTENTION;
  }

  private PeriodFiles old(OldTable old) {
    try {
      return folder != null ? old.inFolder(folder) : old.inCatalog(Objects.requireNonNull(name));
    } catch (OldTable.UnfitException e) {
      throw usage(String.valueOf(e.getMessage()));
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
