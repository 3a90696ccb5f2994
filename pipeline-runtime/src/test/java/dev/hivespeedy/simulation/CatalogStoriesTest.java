package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.catalog.CatalogField;
import dev.hivespeedy.catalog.CatalogPartition;
import dev.hivespeedy.simulation.Actor.Role;
import dev.hivespeedy.simulation.Call.Kind;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How the commit and the catalog keep in step. */
class CatalogStoriesTest extends Scenario {
  private static final List<String> A2 = List.of(DAY.toString(), "a2");

  private final MemoryCatalog catalog = new MemoryCatalog();

  @BeforeEach
  void useTheCatalog() {
    world.catalog = catalog;
    world.settings.maxPartitions(10);
  }

  @Test
  void partitionsComeAfterTheFilesAndThePropertyAfterSuccess() {
    List<String> steps = new ArrayList<>();
    observe(
        call ->
            Stream.of(
                    "COMPLETE.*speedy-b1.*",
                    ".*catalog/add.*",
                    "COMPLETE.*_SUCCESS",
                    ".*catalog/property")
                .filter(call.toString()::matches)
                .forEach(steps::add));
    uploadToFourPartitions("a");

    awaitRegistered(1);

    assertThat(steps.stream().distinct())
        .containsExactly(
            "COMPLETE.*speedy-b1.*", ".*catalog/add.*", "COMPLETE.*_SUCCESS", ".*catalog/property");
    assertThat(catalog.partitions.get(A2).files().location())
        .isEqualTo("s3://bucket/table/dt=2021-05-29/action=a2");
  }

  @Test
  void aPeriodThatWasHeldWhileMoreThanAHundredNewerOnesWereCommittedEntersTheProperty() {
    List<Period> days =
        Stream.iterate(DAY, world.settings.get().partitioning().calendar()::previous)
            .limit(104)
            .toList();
    Period held = days.get(103);
    days.subList(0, 103).forEach(day -> upload(day, "a", RawLogs.Kind.GOOD));
    world.settings.startFrom(held);
    world.runUntil("the backfill", () -> catalog.announced(days.get(102)) == 1);
    world.runFor(Duration.ofMinutes(1));
    assertThat(world.status(held).orElseThrow().holdReason()).isEqualTo(HoldReason.EMPTY_PERIOD);
    assertThat(catalog.announced(held)).isZero();

    upload(held, "a", RawLogs.Kind.GOOD);

    world.runUntil("the property", () -> catalog.announced(held) == 1);
  }

  @Test
  void aSettledPeriodCausesNoWrite() {
    upload("a");
    awaitRegistered(1);
    List<Call> calls = new ArrayList<>();
    observe(calls::add);

    world.runFor(Duration.ofMinutes(25));

    assertThat(calls)
        .filteredOn(call -> call.key().startsWith(MemoryCatalog.CALLS))
        .isNotEmpty()
        .noneMatch(Call::writes);
  }

  @Test
  void lateFilesUpdateTheStatisticsAndARebuildDropsWhatIsEmpty() {
    uploadToFourPartitions("a");
    awaitRegistered(1);
    upload("b");
    awaitRegistered(2);

    upload("a");
    awaitRegistered(3);

    assertThat(catalog.partitions).doesNotContainKey(A2);
  }

  @Test
  void anOutageLeavesTheFolderAsItIs() {
    upload("a");
    awaitRegistered(1);
    List<String> files = tableFiles();
    cutOff(call -> true);

    world.settings.rebuild(DAY);
    world.runFor(A_WHILE);

    assertThat(tableFiles()).isEqualTo(files);
    assertThat(isMarked()).isTrue();
    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);
    world.network = Network.SOUND;
    awaitRegistered(2);
  }

  @Test
  void anOutageInsideTheCommitDelaysSuccess() {
    upload("a");
    cutOff(call -> call.key().contains("add"));

    world.runFor(A_WHILE);

    assertThat(tableFiles()).isNotEmpty();
    assertThat(isMarked()).isFalse();
    world.network = Network.SOUND;
    awaitRegistered(1);
  }

  @Test
  void aPeriodIsAnnouncedEvenIfTheOutageOutlastsItsHorizon() {
    upload("a");
    cutOff(call -> call.key().contains("property"));
    awaitRevision(1);
    world.pass(Settings.HORIZON.plusHours(1));
    world.runFor(A_WHILE);
    world.killAll();

    world.network = Network.SOUND;

    awaitRegistered(1);
  }

  @Test
  void aRefusedPartitionHoldsTheCommitUntilItIsAllowed() {
    catalog.refuses = A2::equals;
    uploadToFourPartitions("a");

    assertThat(awaitHeld(HoldReason.CATALOG_REFUSED)).contains("a2");
    assertThat(isMarked()).isFalse();

    catalog.refuses = values -> false;
    awaitRegistered(1);
  }

  @Test
  void aRebuildIsTheWayOutOfAValueThatTheCatalogNeverTakes() {
    catalog.refuses = A2::equals;
    uploadToFourPartitions("a");
    awaitHeld(HoldReason.CATALOG_REFUSED);

    upload("a");
    world.settings.rebuild(DAY);

    awaitRegistered(1);
    assertThat(tableFiles()).noneMatch(key -> key.contains("-b1-"));
  }

  @Test
  void aRebuildDoesNotTakeAwayTheFilesOfACommitThatOnlyLacksARight() {
    catalog.deniesAdding = true;
    upload("a");
    awaitHeld(HoldReason.CATALOG_REFUSED);
    List<String> placed = tableFiles();

    world.settings.rebuild(DAY);
    world.runFor(A_WHILE);

    assertThat(tableFiles()).isNotEmpty().isEqualTo(placed);
    catalog.deniesAdding = false;
    awaitRegistered(2);
  }

  @Test
  void aPropertyThatCannotBeSetIsTriedEverMoreSeldom() {
    upload("a");
    var tries = new AtomicInteger();
    cutOff(call -> call.key().contains("property") && tries.incrementAndGet() > 0);
    awaitRevision(1);

    world.runFor(Duration.ofMinutes(10));

    assertThat(tries).hasValueBetween(10, 15);
  }

  @Test
  void aTableThatIsMadeAnewAndWouldMisreadAPeriodDoesNotAnnounceIt() {
    upload("a");
    awaitRegistered(1);

    Column row = world.settings.encoding().columns().get(0);
    world.settings.columns(List.of(row, new Column("m", "int", List.of("m"), null)));
    catalog.table = null;
    catalog.partitions.clear();
    world.runFor(Duration.ofMinutes(15));

    assertThat(catalog.table).isNotNull();
    assertThat(catalog.partitions).isEmpty();
    assertThat(catalog.announced(DAY)).isZero();
  }

  @Test
  void aPartitionElsewhereCountsEvenIfWeHaveNoRowForIt() {
    world.round();
    List<String> other = List.of(DAY.toString(), "other");
    catalog.partitions.put(other, elsewhere(other));
    upload("a");

    assertThat(awaitHeld(HoldReason.FOREIGN_FILES)).contains("action=other");
    assertThat(tableFiles()).isEmpty();
  }

  @Test
  void aMismatchHoldsThePeriodBeforeAnyFileShows() {
    world.round();
    List<CatalogField> columns = catalog.table.files().columns();
    catalog.setColumns(List.of(columns.get(0), new CatalogField("n", "bigint")));
    upload("a");

    assertThat(awaitHeld(HoldReason.CATALOG_MISMATCH))
        .contains("spec.table.columns[1].type", "n bigint, not int");
    assertThat(tableFiles()).isEmpty();

    catalog.setColumns(columns);
    awaitRegistered(1);
  }

  @Test
  void aPartitionThatPointsElsewhereIsAnothersUntilARebuildSaysOtherwise() {
    world.round();
    catalog.partitions.put(A2, elsewhere(A2));
    catalog.everAdded.add(A2);
    uploadToFourPartitions("a");

    assertThat(awaitHeld(HoldReason.FOREIGN_FILES)).contains("action=a2", "s3://old/job");
    assertThat(tableFiles()).isEmpty();

    world.settings.rebuild(DAY, DAY, true, false);
    awaitRegistered(1);
    assertThat(catalog.partitions.get(A2).files().location()).startsWith("s3://bucket/table/");
  }

  @Test
  void aDroppedPartitionIsPutBack() {
    uploadToFourPartitions("a");
    awaitRegistered(1);

    catalog.partitions.remove(A2);

    awaitRegistered(1);
  }

  @Test
  void aPeriodThatOthersHaveTakenBackIsLeftAlone() {
    uploadToFourPartitions("a");
    awaitRegistered(1);

    catalog.partitions.put(A2, elsewhere(A2));
    world.runFor(Duration.ofMinutes(15));
    assertThat(catalog.partitions).containsEntry(A2, elsewhere(A2));

    catalog.partitions.remove(A2);
    world.bucket.delete(World.success(DAY));
    tableFiles().stream().filter(key -> key.contains("=a2/")).forEach(world.bucket::delete);
    world.runFor(Duration.ofMinutes(15));
    assertThat(catalog.partitions).doesNotContainKey(A2);
  }

  @Test
  void whatAWatcherUndoesOnWakingItPutsRightAtOnce() {
    uploadToFourPartitions("a");
    awaitRegistered(1);
    upload("a");

    freezeAt(
        call -> call.is(Kind.DELETE, "drop " + A2),
        () -> {
          world.start(Role.WATCHER);
          awaitRegistered(2);
          uploadToFourPartitions("b");
          awaitRegistered(3);
        });
    world.round();

    assertThat(world.oracle.of(DAY).isRegistered()).isTrue();
  }

  private void uploadToFourPartitions(String name) {
    upload(DAY, name, RawLogs.Kind.FLOOD);
  }

  private void awaitRegistered(int revision) {
    awaitRevision(revision);
    world.runUntil("the catalog having the revision", world.oracle.of(DAY)::isRegistered);
  }

  private void cutOff(Predicate<Call> calls) {
    world.network =
        (from, call, effect) -> {
          if (call.key().startsWith(MemoryCatalog.CALLS) && calls.test(call)) {
            throw new StoreException("No reply", null);
          }
          effect.run();
        };
  }

  private CatalogPartition elsewhere(List<String> values) {
    return new CatalogPartition(
        values,
        catalog.files("s3://old/job", catalog.table.files().columns()),
        Map.of("numRows", "9"));
  }
}
