package dev.hivespeedy.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.pipeline.PipelineStores;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureToleranceTest {
  private static final String GOOD = null;
  private static final String BAD = "S3 is down";

  @Test
  void bearsSlowFailuresOfTheWatcherButNotOneThatLasts(@TempDir Path folder) {
    var table = Fixtures.table(folder);
    var tolerance = new FailureTolerance(table, PipelineStores.of(table).ledger());

    assertThat(tolerance.toleratesPass(GOOD, second(0))).isTrue();
    assertThat(tolerance.toleratesPass(BAD, second(70))).isTrue();
    assertThat(tolerance.toleratesPass(GOOD, second(72))).isTrue();
    assertThat(tolerance.toleratesPass(BAD, second(140))).isTrue();
    assertThat(tolerance.toleratesPass(BAD, second(170))).isTrue();
    assertThat(tolerance.toleratesPass(BAD, second(171))).isFalse();
  }

  private static Instant second(long number) {
    return Instant.ofEpochSecond(number);
  }
}
