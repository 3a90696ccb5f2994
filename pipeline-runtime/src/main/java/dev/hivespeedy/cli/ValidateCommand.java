package dev.hivespeedy.cli;

import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.table.EditRules;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.WrittenTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "validate",
    description = "Checks a table's file, and reports every problem at once.")
final class ValidateCommand extends TableSubcommand {
  @Option(
      names = "--previous",
      paramLabel = "OLD",
      description = "Also check that the change from this older file is allowed.")
  private @Nullable Path previous;

  @Override
  public Integer call() throws IOException {
    WrittenTable table = unsettled().asWritten();
    if (previous != null) {
      List<Problem> problems = EditRules.check(previous(read(previous)), table);
      if (!problems.isEmpty()) {
        throw new InvalidTableException(problems);
      }
    }
    out().println(table.withDefaultLayout().pipeline().name() + " is valid.");
    return Exit.DONE;
  }

  private WrittenTable previous(ResourceText resource) {
    try {
      return resource.asWritten();
    } catch (InvalidTableException e) {
      throw wrongUsage("--previous: " + e.getMessage());
    }
  }
}
