package dev.hivespeedy.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.ledger.Storage;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PatienceTest {
  private static final PipelineStatus GOOD = new PipelineStatus(List.of(), null);
  private static final PipelineStatus BAD = new PipelineStatus(List.of(), "S3 is down");
  private static final String YAML =
      """
      apiVersion: hivespeedy.dev/v1alpha1
      kind: HiveSpeedyTable
      metadata: {name: actions}
      spec:
        source: {location: "raw/dt={yyyy-MM-dd}/"}
        table: {location: table, columns: [{name: id, type: int}]}
      """;

  @Test
  void bearsSlowFailuresOfTheWatcherButNotOneThatLasts(@TempDir Path folder) {
    var resource = new Resource(folder.resolve("t.yaml").toString(), YAML);
    var patience = new Patience(Storage.of(resource.table()).ledger());

    assertThat(patience.bearsPass(GOOD, second(0))).isTrue();
    assertThat(patience.bearsPass(BAD, second(70))).isTrue();
    assertThat(patience.bearsPass(GOOD, second(72))).isTrue();
    assertThat(patience.bearsPass(BAD, second(140))).isTrue();
    assertThat(patience.bearsPass(BAD, second(170))).isTrue();
    assertThat(patience.bearsPass(BAD, second(171))).isFalse();
  }

  private static Instant second(long number) {
    return Instant.ofEpochSecond(number);
  }
}
