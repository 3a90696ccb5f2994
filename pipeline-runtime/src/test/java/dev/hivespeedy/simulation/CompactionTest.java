package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.LatePolicy;
import org.junit.jupiter.api.Test;

/** What becomes of the small files that late ones leave. */
class CompactionTest extends Scenario {
  @Test
  void theyStayUnlessTheResourceAsks() {
    commitTwice(Variant.DAYS);
    world.runFor(A_WHILE);

    assertThat(status().revision()).isEqualTo(2);
  }

  @Test
  void theyAreRewrittenOnceByAnOrdinaryCommit() {
    commitTwice(Variant.COMPACTED);

    awaitRevision(3);
    world.runFor(A_WHILE);

    assertThat(status().revision()).isEqualTo(3);
    assertThat(tableFiles()).hasSize(World.MAX_PARTITIONS + 1);
  }

  @Test
  void notIfARawFileIsGoneAndLateFilesGoOn() {

    commitTwice(
        Variant.COMPACTED,
        () -> {
          delete("a");
          world.settings.afterDeletion(LatePolicy.APPEND);
        });
    world.runFor(A_WHILE);
    assertThat(ledger().history().decidedBuilds()).isEqualTo(2);

    upload("c");

    awaitRevision(3);
    assertThat(status().rawFiles()).isEqualTo(3);
  }

  @Test
  void oneThatWouldBeHeldIsGivenUp() {
    commitTwice(Variant.COMPACTED);
    world.bucket.delete(World.success(DAY));
    String lost = tableFiles().get(1);
    world.bucket.delete(lost);

    world.runFor(A_WHILE.multipliedBy(2));

    assertThat(status().revision()).isEqualTo(2);
    assertThat(awaitHeld(HoldReason.MISSING_TABLE_FILES)).contains(lost);
    assertThat(ledger().history().decidedBuilds()).isEqualTo(2 + 3);
  }

  private void commitTwice(Variant variant) {
    commitTwice(variant, () -> {});
  }

  private void commitTwice(Variant variant, Runnable between) {
    world = new World(1, Bucket.Quirks.AWS, variant);
    world.settings.maxPartitions(10);
    upload(DAY, "a", RawLogs.Kind.FLOOD);
    awaitRevision(1);
    between.run();
    upload(DAY, "b", RawLogs.Kind.FLOOD);
    awaitRevision(2);
  }
}
