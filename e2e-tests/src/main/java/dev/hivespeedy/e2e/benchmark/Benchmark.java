package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.audit.Audit;
import dev.hivespeedy.cli.demo.Demo;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.util.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The difference between a large and a small run leaves out what every run pays once. */
@Command(
    name = "benchmark",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Prints the CPU that `speedy run --once` needs for each extra million rows.")
public final class Benchmark implements Callable<Integer> {
  private static final int ROWS_PER_FILE = 50_000;
  private static final int FILES_PER_MILLION = 1_000_000 / ROWS_PER_FILE;

  @Option(names = "--launcher", required = true, hidden = true)
  private Path launcher;

  @Option(
      names = "--extra-millions",
      description = "Rows of the large run, beyond the small run's million.")
  private int extraMillions = 2;

  @Option(names = "--rounds", description = "How often to run both.")
  private int rounds = 3;

  @Option(names = "--heap", description = "The pipeline's heap.")
  private String heap = "2g";

  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmark()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (rounds < 1 || extraMillions < 1) {
      System.err.println("--rounds and --extra-millions must be at least 1.");
      return CommandLine.ExitCode.USAGE;
    }
    Path folder = Files.createTempDirectory("speedy-benchmark-");
    try {
      compare(input(folder.resolve("small"), 1), input(folder.resolve("large"), 1 + extraMillions));
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
    return 0;
  }

  private static Demo input(Path folder, int millions) throws IOException {
    var demo = new Demo(folder, LocalDate.now(ZoneOffset.UTC).minusDays(1));
    long bytes = demo.write(millions * FILES_PER_MILLION, ROWS_PER_FILE);
    System.out.printf("Input: %dM rows of %d bytes%n", millions, bytes / millions / 1_000_000);
    return demo;
  }

  private void compare(Demo small, Demo large) throws IOException, InterruptedException {
    double[] marginal = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      Cost base = run(small, 1);
      Cost more = run(large, 1 + extraMillions);
      marginal[round] = (more.cpuSeconds() - base.cpuSeconds()) / extraMillions;
    }
    Arrays.sort(marginal);
    System.out.printf(
        "CPU-seconds per extra million rows: %.1f (median of %d rounds, %.1f to %.1f)%n",
        marginal[rounds / 2], rounds, marginal[0], marginal[rounds - 1]);
  }

  /** A run counts only if Hive's reader finds all its rows. */
  private Cost run(Demo input, int millions) throws IOException, InterruptedException {
    Cost cost =
        Cost.of(
            List.of(launcher.toString(), "run", "--once", "-f", input.resource().toString()),
            Map.of("SPEEDY_JAVA_OPTS", "-Xmx" + heap));
    Table table = Resource.read(input.resource()).table();
    Audit.Report report = new Audit(table, Storage.of(table), input.period()).run();
    if (!report.differences().isEmpty() || report.totals().rows() != millions * 1_000_000L) {
      throw new IllegalStateException("The table is wrong: " + report);
    }
    System.out.printf(
        "%dM rows in a %s heap: %.1f CPU-seconds, %.1f s, %d files%n",
        millions, heap, cost.cpuSeconds(), cost.wallSeconds(), report.totals().files());
    FileUtils.deleteDirectory(Path.of(table.location().toString()).toFile());
    return cost;
  }
}
