package dev.hivespeedy.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;

/** The short run. {@code e2e-tests/faults} sets the properties for a long one. */
class FaultRunTest {
  private final long seed = Long.getLong("speedy.seed", 1);
  private final int faults = Integer.getInteger("speedy.faults", Fault.values().length);
  private final long rows = Long.getLong("speedy.rows", 100_000);

  private final Shape shape = Shape.fromProperties();

  @Test
  void noRowIsLostOrDoubledAndNoReaderIsMisled() throws Exception {
    Path folder = Project.output().resolve("faults/seed-" + seed);
    FileUtils.deleteDirectory(folder.toFile());
    Files.createDirectories(folder);
    System.out.printf(
        "Seed %d: %d faults over %,d rows of %s, in %s%n", seed, faults, rows, shape, folder);

    var run = new FaultRun(seed, Script.of(seed, faults, rows), shape, folder);
    try (run) {
      run.play();
      run.aftermath().countLedger();
      run.assertRows();
      run.assertVerified();
      run.assertCleanedUp();
      // Restores in a row can fail enough builds. Nothing else in the run is a reason to hold.
      assertThat(run.counts().kinds("Holds")).as("holds").isSubsetOf("BuildsFailing");
      assertThatTheFaultsMetWork(run.counts());
    } catch (Exception | AssertionError e) {
      run.aftermath().copyLedger(folder.resolve("ledger"));
      throw new AssertionError("Seed " + seed + " failed. Logs and ledger are in " + folder, e);
    } finally {
      System.out.print(run.counts());
    }
  }

  private void assertThatTheFaultsMetWork(Counts counts) {
    assertThat(Fault.values()).allMatch(fault -> counts.get("Faults", fault) > 0);
    assertThat(counts.get("Table", "rows")).isGreaterThanOrEqualTo(rows);
    assertThat(counts.get("Commits", "late")).as("late commits").isPositive();
    assertThat(counts.get("Commits", "rebuilds")).as("rebuilds").isPositive();
    assertThat(counts.get("Raw files found by", "a notification"))
        .as("notified files")
        .isPositive();
    assertThat(counts.get("Reader", "looks with _SUCCESS")).as("looks").isPositive();
    if (shape.transform()) {
      assertThat(counts.get("Table", "twins that were kept")).as("twins").isPositive();
    }
  }
}
