package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.cli.verify.Audit;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.util.List;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An Iceberg table from whose location all is deleted that no snapshot has. */
class OrphanFilesTest extends Scenario {
  @BeforeEach
  void commitTheDay() {
    world = new World(1, Bucket.Quirks.AWS, Variant.ICEBERG);
    world.settings.badData(ANY_REJECTS);
    upload("a");
    upload(DAY, "b", RawLogs.Kind.WITH_REJECTS);
    awaitRevision(1);
  }

  @Test
  void theLocationHoldsOnlyIcebergsFilesAndACopyOfSuccess() {
    assertThat(world.bucket.keys(World.TABLE))
        .filteredOn(key -> !key.contains("/metadata/") && !key.endsWith(".parquet"))
        .containsExactly(World.success(DAY));
    assertThat(world.bucket.get(World.lastingSuccess(DAY)).bytes())
        .isEqualTo(world.bucket.get(World.success(DAY)).bytes());
  }

  @Test
  void withinTheHorizonTheCopyComesBackAndLateFilesAreAddedOnce() {
    List<String> files = world.lake.files();
    world.removeOrphanFiles();

    awaitUpToDate(DAY);
    assertThat(world.lake.files()).isEqualTo(files);

    world.killAll();
    world.removeOrphanFiles();
    upload("c");
    awaitRevision(2);
  }

  @Test
  void aPeriodPastItsHorizonKeepsItsLastingSuccessAndStillVerifies() {
    byte[] success = world.bucket.get(World.lastingSuccess(DAY)).bytes();
    world.killAll();
    world.pass(Settings.HORIZON.plus(Duration.ofHours(1)));
    world.removeOrphanFiles();
    world.runFor(A_WHILE);

    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);
    assertThat(world.bucket.get(World.lastingSuccess(DAY)).bytes()).isEqualTo(success);
    assertThat(new Audit(world.settings.get(), world.storage(), DAY).run().differences()).isEmpty();
  }

  @Test
  void aPeriodFromWhichSomeRowsWereDeletedIsNotHeld() {
    world.removeOrphanFiles();
    String deleted = "s3://bucket/" + world.lake.files().get(0);
    world.lake.table().newDelete().deleteFile(deleted).commit();
    world.runFor(A_WHILE);

    assertThat(world.lake.files()).isNotEmpty();
    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);
    assertThat(world.bucket.get(World.lastingSuccess(DAY))).isNotNull();
  }

  @Test
  void aPeriodThatHasLostAllItsRowsIsHeld() {
    world.removeOrphanFiles();
    world.lake.table().newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();

    awaitHeld(HoldReason.MISSING_TABLE_FILES);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLedgerWhoseTableWasDroppedCommitsNothingMore(boolean createdAgain) {
    world.killAll();
    dropAllBut(createdAgain ? "metadata/v1.metadata.json" : "nothing");
    List<String> left = world.bucket.keys(World.TABLE);
    Period next = world.settings.get().partitioning().calendar().next(DAY);
    upload(next, "a", RawLogs.Kind.GOOD);
    world.pass(Settings.HORIZON.plus(Duration.ofHours(1)));

    world.runUntil(
        "the hold",
        () ->
            world.status(next).map(PeriodStatus::holdReason).orElse(null)
                == HoldReason.CATALOG_REFUSED);

    assertThat(world.status(next).orElseThrow().reason())
        .contains("stop the pipeline and delete s3://bucket/_speedy/table too");
    assertThat(world.bucket.keys(World.TABLE)).isEqualTo(left);
  }

  @Test
  void aTableIsStillTheLedgersAfterAllItsFilesWereCompactedAway() {
    world.lake.compact();
    world.lake.expireSnapshots();
    world.removeOrphanFiles();
    world.killAll();

    upload("c");
    awaitRevision(2);
  }

  @Test
  void aPeriodDisagreesWithAnEditUntilBothItsFoldersAreEmpty() {
    world.killAll();
    var eventTime = new Settings(Variant.ICEBERG_BY_EVENT_TIME).get();
    Runnable start = () -> world.storage().ledger().checkSchema(eventTime);
    byte[] success = world.bucket.get(World.lastingSuccess(DAY)).bytes();

    world.bucket.delete(World.lastingSuccess(DAY));
    assertThatThrownBy(start::run).isInstanceOf(InvalidTableException.class);

    world.removeOrphanFiles();
    tableFiles().forEach(world.bucket::delete);
    assertThatNoException().isThrownBy(start::run);

    world.bucket.put(World.lastingSuccess(DAY), success);
    assertThatThrownBy(start::run).isInstanceOf(InvalidTableException.class);
  }

  private void dropAllBut(String kept) {
    world.removeOrphanFiles();
    world.bucket.keys(World.TABLE).stream()
        .filter(key -> !key.equals(World.TABLE + kept))
        .forEach(world.bucket::delete);
  }
}
