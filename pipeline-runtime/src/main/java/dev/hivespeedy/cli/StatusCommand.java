package dev.hivespeedy.cli;

import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.commit.Statuses;
import dev.hivespeedy.embedded.Access;
import dev.hivespeedy.ledger.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "status", description = "Shows the periods, from the ledger.")
final class StatusCommand implements Callable<Integer> {
  private enum Output {
    TABLE,
    JSON
  }

  @Spec private CommandSpec command;
  @Mixin private TableOption file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "table (the default) or json.")
  private Output output = Output.TABLE;

  @Override
  public Integer call() throws IOException {
    List<PeriodStatus> periods = Statuses.readAll(Access.open(file.resource().table()));
    PrintWriter out = command.commandLine().getOut();
    if (output == Output.JSON) {
      out.println(Json.MAPPER.writeValueAsString(new PipelineStatus(periods, null, null)));
    } else {
      StatusTable.print(periods, out);
    }
    return StatusTable.exitStatus(periods);
  }
}
