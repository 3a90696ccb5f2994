package dev.hivespeedy.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.api.internal.LogFormat;
import dev.hivespeedy.operator.desired.Course;
import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.Pipeline;
import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.table.InvalidTableException;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.IllegalConfigurationException;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;
import org.apache.flink.runtime.clusterframework.TaskExecutorProcessUtils;
import org.junit.jupiter.api.Test;

/** Flink's own code judges where the operator draws its limits. */
class FlinkLimitsTest {
  private static final PipelineDefaults DEFAULTS =
      new PipelineDefaults("image", "Never", List.of(), "job", FlinkVersion.v1_19, LogFormat.TEXT);

  @Test
  void theLeastMemoryThatATableMayHaveIsTheLeastThatFlinkTakes() {
    Configuration least = options("ingest: {memory: 768Mi}");
    assertThat(taskHeap(least)).isEqualTo(MemorySize.ZERO);

    least.set(TaskManagerOptions.TOTAL_PROCESS_MEMORY, MemorySize.ofMebiBytes(767));
    assertThatThrownBy(() -> taskHeap(least)).isInstanceOf(IllegalConfigurationException.class);
    assertThatThrownBy(() -> options("ingest: {memory: 767Mi}"))
        .isInstanceOf(InvalidTableException.class);
  }

  @Test
  void lessWillDoWhereTheTableShrinksFlinksOwnPart() {
    Configuration small =
        options(
            "ingest: {memory: 700Mi}, configuration: {taskmanager.memory.jvm-metaspace.size: 128m}");

    assertThat(taskHeap(small)).isEqualTo(MemorySize.ofMebiBytes(60));
  }

  private static MemorySize taskHeap(Configuration options) {
    return TaskExecutorProcessUtils.processSpecFromConfig(options).getTaskHeapSize();
  }

  /** Those of the ingest job, with its memory put in as the Flink operator does. */
  private static Configuration options(String flink) {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: actions, namespace: logs}
        spec:
          source: {location: "s3://logs/dt={yyyy-MM-dd}/"}
          table: {location: s3://warehouse/actions, columns: [{name: id, type: int}]}
          flink: {%s}
        """
            .formatted(flink);
    var pipeline =
        Pipeline.of(new KubernetesSerialization().unmarshal(yaml, TableResource.class), DEFAULTS);
    var course =
        new Course(Optional.empty(), pipeline.spec().flink().upgradeMode(), Optional.empty());
    GenericKubernetesResource job = pipeline.deployment(Job.INGEST, course).manifest();
    Configuration options =
        Configuration.fromMap(job.<Map<String, String>>get("spec", "flinkConfiguration"));
    String memory = job.get("spec", "taskManager", "resource", "memory");
    return options.set(TaskManagerOptions.TOTAL_PROCESS_MEMORY, MemorySize.parse(memory));
  }
}
