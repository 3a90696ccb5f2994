package dev.hivespeedy.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.table.Table;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.tasks.CheckpointCoordinatorConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.Test;

class JobSettingsTest {
  private static final Table TABLE =
      new ResourceText(
              "/tables/actions.yaml",
              """
              apiVersion: hivespeedy.dev/v1alpha1
              kind: HiveSpeedyTable
              metadata: {name: actions}
              spec:
                source: {location: "raw/dt={yyyy-MM-dd}/"}
                table: {location: table, columns: [{name: id, type: int}]}
              """)
          .settled()
          .table();

  @Test
  void aClustersOptionsCannotWeakenCheckpoints() {
    var checkpoints =
        checkpointsUnder(
            Map.of(
                "execution.checkpointing.mode", "AT_LEAST_ONCE",
                "execution.checkpointing.unaligned.enabled", "true"));

    assertThat(checkpoints.isExactlyOnce()).isTrue();
    assertThat(checkpoints.isUnalignedCheckpointsEnabled()).isFalse();
  }

  @Test
  void aClustersOptionsOverrideMereDefaults() {
    var checkpoints =
        checkpointsUnder(Map.of("execution.checkpointing.tolerable-failed-checkpoints", "9"));

    assertThat(checkpoints.getTolerableCheckpointFailureNumber()).isEqualTo(9);
  }

  private static CheckpointCoordinatorConfiguration checkpointsUnder(Map<String, String> options) {
    var env = new StreamExecutionEnvironment(Configuration.fromMap(options));
    JobSettings.apply(env, TABLE, 1);
    env.fromSequence(1, 2).sinkTo(new DiscardingSink<>());
    return env.getStreamGraph()
        .getJobGraph()
        .getCheckpointingSettings()
        .getCheckpointCoordinatorConfiguration();
  }
}
