package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The marker of a day of hours. */
class HourStoriesTest extends Scenario {
  private static final Period NOON = Period.parse("2021-05-29T12");

  @BeforeEach
  void commitAllButNoon() {
    world = new World(1, Bucket.Quirks.MINIO, Variant.HOURS);
    List<Period> hours = world.settings.get().partitioning().calendar().within(DAY);
    List<Period> others = hours.stream().filter(hour -> !hour.equals(NOON)).toList();
    others.forEach(hour -> upload(hour, "a", RawLogs.Kind.GOOD));
    world.pass(Duration.ofMinutes(21));
    others.forEach(this::awaitUpToDate);
  }

  @Test
  void itComesWithTheLastHourAndStaysThroughLateFiles() {
    world.runFor(A_WHILE);
    assertThat(isMarked()).isFalse();

    commitNoon();
    Bucket.Item marker = world.bucket.get(World.success(DAY));
    upload(NOON, "late", RawLogs.Kind.GOOD);
    awaitUpToDate(NOON);

    assertThat(world.bucket.get(World.success(DAY))).isSameAs(marker);
    assertThat(new String(marker.bytes(), UTF_8))
        .isEqualTo("{\"formatVersion\":1,\"period\":\"2021-05-29\",\"hours\":24}");
  }

  @Test
  void aRebuildOfOneHourTakesItAwayAndPutsItBack() {
    commitNoon();
    world.settings.rebuild(NOON);

    freezeAt(
        call -> call.is(Call.Kind.COMPLETE, "hour=12/action="),
        () -> assertThat(isMarked()).isFalse());

    world.runUntil("the day's marker", this::isMarked);
  }

  @ParameterizedTest
  @EnumSource(names = {"BEGIN", "PART", "COMPLETE"})
  void aWatcherThatWakesInsideARebuildDoesNotWriteIt(Call.Kind step) {
    upload(NOON, "a", RawLogs.Kind.GOOD);

    freezeAt(
        call -> call.is(step, World.success(DAY)),
        () -> {
          Actor other = world.start(Actor.Role.WATCHER);
          world.settings.rebuild(NOON);
          freezeAt(call -> call.is(Call.Kind.DELETE, "hour=12/action="), other::kill);
        });

    assertThat(isMarked()).isFalse();
    world.runUntil("the day's marker", this::isMarked);
  }

  @Test
  void anotherProgramsIsLeftAlone() {
    commitNoon();
    world.bucket.put(World.success(DAY), new byte[0]);
    world.settings.rebuild(NOON);
    List<Call> calls = new ArrayList<>();
    observe(calls::add);

    world.runFor(A_WHILE);

    assertThat(calls)
        .anyMatch(call -> call.is(Call.Kind.DELETE, World.success(NOON)))
        .noneMatch(call -> call.is(Call.Kind.DELETE, World.success(DAY)));
  }

  private void commitNoon() {
    upload(NOON, "a", RawLogs.Kind.GOOD);
    world.runUntil("the day's marker", this::isMarked);
  }
}
