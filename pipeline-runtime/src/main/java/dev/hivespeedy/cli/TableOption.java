package dev.hivespeedy.cli;

import dev.hivespeedy.flink.ResourceFile;
import dev.hivespeedy.flink.ResourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option {@code -f TABLE}. */
final class TableOption {
  /** Kubernetes stores no larger object. The limit quickly rejects a data file given by mistake. */
  private static final int MAX_BYTES = 3 << 20;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = {"-f", "--file"},
      required = true,
      paramLabel = "TABLE",
      description = "The HiveSpeedyTable, as YAML.")
  private Path file;

  /** Reads the resource and settles it, which may need the ledger or the catalog. */
  ResourceFile resource() throws IOException {
    return unsettled().settled();
  }

  ResourceText unsettled() throws IOException {
    return read(file);
  }

  ResourceText read(Path path) throws IOException {
    if (Files.isDirectory(path) || !Files.isReadable(path)) {
      throw usage("Cannot read " + path + ". Give the YAML file of a HiveSpeedyTable.");
    }
    if (Files.size(path) > MAX_BYTES) {
      throw usage(path + " is over 3 MiB. Give the YAML file of a HiveSpeedyTable.");
    }
    return ResourceText.read(path);
  }

  private ParameterException usage(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
