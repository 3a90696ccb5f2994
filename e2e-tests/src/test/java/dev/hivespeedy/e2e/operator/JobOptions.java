package dev.hivespeedy.e2e.operator;

import dev.hivespeedy.api.internal.LogFormat;
import dev.hivespeedy.operator.desired.DeployOptions;
import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.desired.TableResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;

/** The configuration with which the Flink operator would start a table's ingest job. */
final class JobOptions {
  private static final PipelineDefaults DEFAULTS =
      new PipelineDefaults("image", "Never", List.of(), "job", FlinkVersion.v1_19, LogFormat.TEXT);

  private JobOptions() {}

  /**
   * @param moreSpec YAML with further fields of the spec
   * @param installation the Flink operator's own defaults, which it lays under the job's options
   */
  static Configuration of(String location, String moreSpec, Map<String, String> installation) {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: actions, namespace: logs}
        spec:
          source: {location: "s3://logs/dt={yyyy-MM-dd}/"}
          table: {location: %s, columns: [{name: id, type: int}]}
        """
                .formatted(location)
            + moreSpec.indent(2);
    var pipeline =
        DesiredPipeline.of(
            new KubernetesSerialization().unmarshal(yaml, TableResource.class), DEFAULTS);
    var course =
        new DeployOptions(
            Optional.empty(), pipeline.spec().flink().upgradeMode(), Optional.empty());
    GenericKubernetesResource job = pipeline.deployment(Job.INGEST, course).manifest();
    Configuration options = Configuration.fromMap(installation);
    job.<Map<String, String>>get("spec", "flinkConfiguration").forEach(options::setString);
    String memory = job.get("spec", "taskManager", "resource", "memory");
    return options.set(TaskManagerOptions.TOTAL_PROCESS_MEMORY, MemorySize.parse(memory));
  }
}
