package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.FlinkSpec;
import dev.hivespeedy.table.ByteSizes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.kubernetes.operator.api.spec.FlinkDeploymentSpec;
import org.apache.flink.kubernetes.operator.api.spec.JobManagerSpec;
import org.apache.flink.kubernetes.operator.api.spec.JobSpec;
import org.apache.flink.kubernetes.operator.api.spec.JobState;
import org.apache.flink.kubernetes.operator.api.spec.Resource;
import org.apache.flink.kubernetes.operator.api.spec.TaskManagerSpec;
import org.apache.flink.kubernetes.operator.api.spec.UpgradeMode;

/** Builds a job's FlinkDeployment, using only fields that the CRD of Flink operator 1.7 has. */
final class FlinkDeployments {
  private static final String JAR = "local:///opt/hive-speedy/hive-speedy-runtime.jar";
  private static final String TRIGGER = "savepointTriggerNonce";

  /**
   * The jobs' log settings, which the Flink operator mounts over those of the image. Fatal errors
   * also go to the container's termination log, so that the table's status can show them.
   * Successful checkpoints are not logged.
   */
  private static final String LOGGING =
      """
      rootLogger.level = INFO
      rootLogger.appenderRef.console.ref = console
      appender.console.type = Console
      appender.console.name = console
      appender.console.layout.type = PatternLayout
      appender.console.layout.pattern = PATTERN
      logger.checkpoints.name = org.apache.flink.runtime.checkpoint.CheckpointCoordinator
      logger.checkpoints.level = INFO
      logger.checkpoints.filter.routine.type = RegexFilter
      logger.checkpoints.filter.routine.regex = (Triggering|Completed) checkpoint .*
      logger.checkpoints.filter.routine.onMatch = DENY
      logger.checkpoints.filter.routine.onMismatch = NEUTRAL
      logger.uploads.name = org.apache.flink.fs.s3.common.writer.S3Committer
      logger.uploads.level = WARN
      logger.entry.name = org.apache.flink.runtime.entrypoint.ClusterEntrypoint
      logger.entry.level = INFO
      logger.entry.appenderRef.last.ref = last
      logger.entry.appenderRef.last.level = ERROR
      appender.last.type = File
      appender.last.name = last
      appender.last.fileName = /dev/termination-log
      appender.last.layout.type = PatternLayout
      appender.last.layout.pattern = %ex{short.message} %rEx{1}%n
      """;

  private FlinkDeployments() {}

  static FlinkDeploymentSpec spec(DesiredPipeline pipeline, Job job, DeployOptions options) {
    var spec = new FlinkDeploymentSpec();
    spec.setImage(pipeline.image());
    spec.setImagePullPolicy(pipeline.pullPolicy());
    spec.setServiceAccount(pipeline.serviceAccount());
    spec.setFlinkVersion(pipeline.defaults().flinkVersion());
    spec.setFlinkConfiguration(FlinkOptions.of(pipeline, job));
    spec.setLogConfiguration(Map.of("log4j-console.properties", logging(pipeline)));
    spec.setJobManager(jobManager(pipeline, job));
    spec.setTaskManager(taskManager(pipeline, job));
    spec.setJob(job(pipeline, job, options));
    return spec;
  }

  private static String logging(DesiredPipeline pipeline) {
    String table = pipeline.table().pipeline().toString();
    return LOGGING.replace("PATTERN", pipeline.defaults().logFormat().patternFor(table));
  }

  /** Returns the part of the spec in which any change makes the Flink operator restart the job. */
  static ObjectNode restartFields(DesiredPipeline pipeline, Job job) {
    var plain =
        new DeployOptions(
            Optional.empty(), pipeline.spec().flink().upgradeMode(), Optional.empty());
    FlinkDeploymentSpec spec = spec(pipeline, job, plain);
    spec.getFlinkConfiguration()
        .keySet()
        .removeIf(key -> key.startsWith(FlinkOptions.OPERATOR_PREFIX));
    ObjectNode tree = KubernetesJson.tree(spec);
    tree.withObjectProperty("job").remove(List.of("state", "upgradeMode", TRIGGER));
    return tree;
  }

  static ObjectNode withTrigger(ObjectNode spec, FlinkSpec flink) {
    Long trigger = flink.savepoints().trigger();
    if (trigger != null) {
      spec.withObjectProperty("job").put(TRIGGER, trigger);
    }
    return spec;
  }

  private static JobManagerSpec jobManager(DesiredPipeline pipeline, Job job) {
    var manager = new JobManagerSpec();
    manager.setPodTemplate(PodTemplates.jobManager(pipeline, job));
    return manager;
  }

  private static TaskManagerSpec taskManager(DesiredPipeline pipeline, Job job) {
    FlinkSpec.Job size = pipeline.size(job);
    var resource = new Resource();
    resource.setCpu(size.cpu());
    resource.setMemory((ByteSizes.parse(size.memory()) >> 20) + "m");
    var manager = new TaskManagerSpec();
    manager.setResource(resource);
    manager.setPodTemplate(PodTemplates.taskManager(pipeline, job));
    return manager;
  }

  private static JobSpec job(DesiredPipeline pipeline, Job job, DeployOptions options) {
    FlinkSpec flink = pipeline.spec().flink();
    var spec = new JobSpec();
    spec.setJarURI(JAR);
    spec.setEntryClass(job.entryClass());
    spec.setArgs(new String[] {PodTemplates.TABLE_FILE});
    spec.setParallelism(pipeline.size(job).parallelism());
    spec.setState(pipeline.isSuspended() ? JobState.SUSPENDED : JobState.RUNNING);
    spec.setSavepointTriggerNonce(flink.savepoints().trigger());
    spec.setInitialSavepointPath(options.initialSavepoint().orElse(null));
    spec.setUpgradeMode(
        switch (options.mode()) {
          case SAVEPOINT -> UpgradeMode.SAVEPOINT;
          case LAST_STATE -> UpgradeMode.LAST_STATE;
          case STATELESS -> UpgradeMode.STATELESS;
        });
    return spec;
  }
}
