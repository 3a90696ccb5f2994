package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY_END;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.status.BacklogStage;
import dev.hivespeedy.status.PeriodReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** P6: the wait for late files is used, and only joining and publishing follow it. */
class WaitTest extends Scenario {
  @ParameterizedTest
  @EnumSource(names = {"DAYS", "ORC", "PARQUET", "ICEBERG"})
  void whatCameBeforeTheWaitIsConvertedDuringIt(Variant variant) {
    world = new World(1, Bucket.Quirks.AWS, variant);
    Duration wait = Duration.ofMinutes(2);
    world.settings.waitTime(wait);
    List.of("a", "b", "c").forEach(this::upload);
    List<Call> afterTheWait = new ArrayList<>();
    observe(
        call -> {
          if (!world.now().isBefore(DAY_END.plus(wait))) {
            afterTheWait.add(call);
          }
        });

    awaitRevision(1);

    assertThat(afterTheWait)
        .anyMatch(call -> call.is(Call.Kind.COMPLETE, "_SUCCESS"))
        .noneMatch(call -> call.is(Call.Kind.READ, RawLogs.ROOT))
        .noneMatch(call -> call.is(Call.Kind.READ, "/staged-"))
        .noneMatch(call -> call.is(Call.Kind.PUT, World.STAGING));
  }

  /** The simulation's staged files hold a few rows each. */
  @Test
  void smallStagedFilesAreGatheredIntoOneRowGroup() {
    world = new World(1, Bucket.Quirks.AWS, Variant.ORC);
    world.settings.waitTime(Duration.ofMinutes(2));
    List<Call> calls = new ArrayList<>();
    observe(calls::add);
    IntStream.range(0, 12).forEach(file -> upload("log-" + file));

    awaitRevision(1);

    assertThat(calls).filteredOn(call -> call.is(Call.Kind.READ, "/staged-")).hasSizeGreaterThan(2);
    assertThat(calls).filteredOn(call -> call.is(Call.Kind.PUT, "/chunk-")).hasSize(2);
  }

  @Test
  void filesThatWaitToBeGatheredAreNoBacklog() {
    world = new World(1, Bucket.Quirks.AWS, Variant.ORC);
    IntStream.range(0, 36).forEach(file -> upload("log-" + file));
    world.runFor(Duration.ofSeconds(20));

    assertThat(ledger().live().orElseThrow().log().staged()).isNotEmpty();
    assertThat(PeriodReport.of(ledger()).backlog(BacklogStage.CONVERT).files()).isZero();
  }
}
