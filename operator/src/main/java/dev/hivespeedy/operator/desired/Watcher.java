package dev.hivespeedy.operator.desired;

import dev.hivespeedy.api.internal.LogFormat;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.ServiceSpecBuilder;

/** The commit watcher: a sidecar of the convert job's JobManager, and the Service before it. */
public final class Watcher {
  public static final int PORT = 8090;

  static final String CONTAINER = "watcher";

  /** Two JVMs that are both process 1 would fight over one file in a shared {@code /tmp}. */
  static final String TMP_VOLUME = "hive-speedy-watcher-tmp";

  private static final String MEMORY = "512Mi";

  private Watcher() {}

  /** It has no probes, since a sidecar that is not ready takes the job's status down. */
  static Container container(Pipeline pipeline) {
    return new ContainerBuilder()
        .withName(CONTAINER)
        .withImage(pipeline.image())
        .withImagePullPolicy(pipeline.pullPolicy())
        .withCommand(
            "/opt/hive-speedy/bin/speedy",
            "watch",
            "-f",
            PodTemplates.TABLE_FILE,
            "--listen",
            "0.0.0.0:" + PORT)
        .withTerminationMessagePolicy("FallbackToLogsOnError")
        .withEnv(
            new EnvVar("SPEEDY_JAVA_OPTS", "-XX:MaxRAMPercentage=70", null),
            new EnvVar(LogFormat.VARIABLE, pipeline.defaults().logFormat().word(), null))
        .withPorts(new ContainerPortBuilder().withName("watcher").withContainerPort(PORT).build())
        .withResources(
            new ResourceRequirementsBuilder()
                .addToRequests("cpu", new Quantity("100m"))
                .addToRequests("memory", new Quantity(MEMORY))
                .addToLimits("memory", new Quantity(MEMORY))
                .build())
        .withVolumeMounts(PodTemplates.tmpMount(TMP_VOLUME))
        .build();
  }

  static ServiceSpec service(Names names) {
    return new ServiceSpecBuilder()
        // Flink sets these two labels whatever the pod template says.
        .addToSelector("app", names.deployment(Job.CONVERT))
        .addToSelector("component", "jobmanager")
        .withPorts(
            new ServicePortBuilder()
                .withName("http")
                .withPort(PORT)
                .withTargetPort(new IntOrString(PORT))
                .build())
        // The watcher has most to tell when the JobManager beside it is down.
        .withPublishNotReadyAddresses(true)
        .build();
  }
}
