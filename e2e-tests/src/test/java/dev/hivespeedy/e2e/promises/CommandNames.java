package dev.hivespeedy.e2e.promises;

import dev.hivespeedy.e2e.pipeline.Speedy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands and flags that {@code speedy} parses, and the statuses that it exits with. */
final class CommandNames {
  private CommandNames() {}

  static List<String> today() {
    List<String> lines = new ArrayList<>();
    add("speedy", new CommandLine(dev.hivespeedy.cli.Speedy.class).getCommandSpec(), lines);
    return lines;
  }

  private static void add(String name, CommandSpec command, List<String> lines) {
    List<String> required = new ArrayList<>();
    for (ArgSpec argument : command.args()) {
      List<String> spellings =
          argument instanceof OptionSpec option ? List.of(option.names()) : List.of("(arguments)");
      spellings.forEach(spelling -> addArgument(name + " " + spelling, argument, lines));
      if (argument.required()) {
        required.add(Collections.max(spellings, Comparator.comparingInt(String::length)));
      }
    }
    lines.add(Promised.requires(name, required));
    command
        .subcommands()
        .forEach((word, below) -> add(name + " " + word, below.getCommandSpec(), lines));
  }

  private static void addArgument(String name, ArgSpec argument, List<String> lines) {
    lines.add(name + (argument.arity().max() == 0 ? " takes no value" : " takes a value"));
    if (argument.isMultiValue()) {
      lines.add(name + " may be repeated");
    }
    if (argument.defaultValue() != null) {
      lines.add(name + " defaults to " + argument.defaultValue());
    }
    if (argument.completionCandidates() != null) {
      argument
          .completionCandidates()
          .forEach(value -> lines.add(name + " may be " + value.toLowerCase(Locale.ROOT)));
    }
  }

  /** By running the command, on a table that has no file yet. */
  static List<String> exitStatuses(Path table) throws IOException, InterruptedException {
    Path invalid = Files.writeString(table.resolveSibling("invalid.yaml"), "kind: HiveSpeedyTable");
    Map<String, Speedy.Result> runs =
        Map.of(
            "a valid table", Speedy.run("validate", "-f", table),
            "an invalid table", Speedy.run("validate", "-f", invalid),
            "wrong usage", Speedy.run("validate", "--no-such-flag"),
            "a failure", Speedy.run("cat", "-f", table, "--period", "2021-05-29"),
            // One is a process, to show that the launcher passes the status on.
            "a difference", Speedy.start("verify", "-f", table, "--period", "2021-05-29").end());
    List<String> lines = new ArrayList<>();
    runs.forEach((name, run) -> lines.add(name + " exits with " + run.status()));
    return lines;
  }
}
