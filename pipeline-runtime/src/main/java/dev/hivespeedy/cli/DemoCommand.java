package dev.hivespeedy.cli;

import dev.hivespeedy.cli.demo.Demo;
import dev.hivespeedy.cli.run.LocalPipeline;
import dev.hivespeedy.cli.run.TemporaryFolder;
import dev.hivespeedy.cli.run.WorkFolder;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ingest.plan.RunMode;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.ledger.model.TableFile;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.status.DisplayText;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Objects;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Makes a day of app logs into a table, and reads it back.")
final class DemoCommand extends Subcommand {
  private static final int FILES = 24;
  private static final int ROWS_PER_FILE = 10_000;

  @Option(names = "--dir", description = "An empty folder to work in. Default: a temporary one.")
  private @Nullable Path dir;

  @Override
  public Integer call() throws Exception {
    PrintWriter out = out();
    Demo demo;
    long bytes;
    try {
      demo = new Demo(folder(), LocalDate.now(ZoneOffset.UTC).minusDays(1));
      bytes = demo.write(FILES, ROWS_PER_FILE);
      demo.writeBadRecords();
      demo.writeTestRecords();
    } catch (IOException | UncheckedIOException e) {
      Path folder = Objects.requireNonNullElse(dir, TemporaryFolder.system().path());
      throw new WorkFolder("demo's folder", folder, "--dir").failure(e);
    }
    out.printf(
        "1. Wrote %d MB of JSON app logs, with test traffic and two bad records, to %s%n",
        bytes / 1_000_000, demo.rawFolder());

    out.println("\n2. Running the pipeline on " + demo.resource());
    out.println("   It keeps the records where " + Demo.WHERE);
    out.println("   It computes engagement as " + Demo.ENGAGEMENT);
    SettledResource resource = ResourceText.read(demo.resource()).settled();
    Overview overview = LocalPipeline.run(resource, RunMode.ONCE, null);
    StatusTable.print(overview, Instant.now(), out);

    out.println("\n3. Reading the table back with Hive's own reader");
    int status = VerifyCommand.verify(resource.table(), demo.period(), out);
    if (status == Exit.DONE) {
      show(resource.table(), demo.period(), out);
      out.println("A row:");
      String[] cat = {
        "cat",
        "-f",
        demo.resource().toString(),
        "--period",
        demo.period().toString(),
        "--limit",
        "1"
      };
      status = Speedy.execute(cat, out, err());
      out.printf("%nIt is all still there. Try: speedy status -f '%s'%n", demo.resource());
    }
    return status;
  }

  private Path folder() throws IOException {
    if (dir == null) {
      // The demo outlives this process, so it is not in the process's own temporary folder.
      return Files.createTempDirectory(TemporaryFolder.system().path(), "speedy-demo-");
    }
    if (Files.isRegularFile(dir) || !PathUtils.isEmptyDirectory(Files.createDirectories(dir))) {
      throw wrongUsage(dir + " is in use. Name a new folder.");
    }
    return dir.toAbsolutePath();
  }

  private static void show(Table table, Period period, PrintWriter out) throws IOException {
    PipelineStores storage = PipelineStores.of(table);
    Revision revision = storage.ledger().period(period).history().revision().orElseThrow();
    out.println("\nThe largest files:");
    revision.files().stream()
        .sorted(Comparator.comparingLong(TableFile::rows).reversed())
        .limit(3)
        .forEach(
            file -> out.printf("  %s  %s%n", file.key(), DisplayText.count(file.rows(), "row")));

    String success = FileKeys.success(FileKeys.periodFolder(table.partitioning(), period));
    byte[] content = storage.table().get(success).orElseThrow();
    out.printf("%s:%n  %s%n", success, new String(content, StandardCharsets.UTF_8));

    out.println("The rejects:");
    new RejectPrinter(table, storage, line -> out.println("  " + line), out::println)
        .print(storage.ledger().period(period));
  }
}
