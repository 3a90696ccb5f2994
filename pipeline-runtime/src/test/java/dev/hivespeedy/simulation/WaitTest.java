package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY_END;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** P6: the wait for late files is used, and only joining and publishing follow it. */
class WaitTest extends Scenario {
  @Test
  void whatCameBeforeTheWaitIsConvertedDuringIt() {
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
}
