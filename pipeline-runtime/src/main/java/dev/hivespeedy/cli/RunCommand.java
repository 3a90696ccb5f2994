package dev.hivespeedy.cli;

import dev.hivespeedy.embedded.Pipeline;
import dev.hivespeedy.ingest.Mode;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.table.Table;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Runs both jobs and the watcher on embedded Flink until stopped.")
final class RunCommand extends Subcommand {
  @Mixin private TableOption file;

  @Option(names = "--once", description = "Handle every period whose wait is over, then exit.")
  private boolean once;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = AddressArgument.class,
      description = "Serve the watcher's page, /status, /metrics and /healthz.")
  private @Nullable InetSocketAddress listen;

  @Override
  public Integer call() throws Exception {
    Resource resource = file.resource();
    Logs.about(resource.table());
    Overview overview = Pipeline.run(resource, once ? Mode.ONCE : Mode.CONTINUOUS, listen);
    PrintWriter out = out();
    if (overview.periods().isEmpty()) {
      out.println(nothingDue(resource.table()));
    } else {
      StatusTable.print(overview, Instant.now(), out);
    }
    return StatusTable.exitStatus(overview);
  }

  private static String nothingDue(Table table) {
    var layout = table.source().layout();
    return table.startFrom() == null
        ? "No period is due yet. To take in earlier ones, set spec.startFrom to the first of them."
        : "Nothing to do: from %s on, no period whose wait is over has new raw files under %s."
            .formatted(table.startFrom(), layout.root().describe(layout.template()));
  }
}
