package dev.hivespeedy.cli;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** A command that works on the table given by {@code -f TABLE}. */
abstract class TableSubcommand extends Subcommand {
  /** Kubernetes stores no larger object. The limit quickly rejects a data file given by mistake. */
  private static final int MAX_BYTES = 3 << 20;

  @Option(
      names = {"-f", "--file"},
      required = true,
      paramLabel = "TABLE",
      description = "The HiveSpeedyTable, as YAML.")
  private Path file;

  /** Reads the resource and settles it, which may need the ledger or the catalog. */
  SettledResource resource() throws IOException {
    return unsettled().settled();
  }

  ResourceText unsettled() throws IOException {
    return read(file);
  }

  ResourceText read(Path path) throws IOException {
    if (Files.isDirectory(path) || !Files.isReadable(path)) {
      throw wrongUsage("Cannot read " + path + ". Give the YAML file of a HiveSpeedyTable.");
    }
    if (Files.size(path) > MAX_BYTES) {
      throw wrongUsage(path + " is over 3 MiB. Give the YAML file of a HiveSpeedyTable.");
    }
    return ResourceText.read(path);
  }

  Period parsePeriod(String text, Table table) {
    Grain grain = table.partitioning().calendar().grain();
    String example = grain == Grain.DAY ? "2021-05-29" : "2021-05-29T13";
    return Tables.period(text, grain)
        .orElseThrow(
            () ->
                wrongUsage(text + " is not a period of this table. Write it as " + example + "."));
  }
}
