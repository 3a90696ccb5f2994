package dev.hivespeedy.operator.desired;

import dev.hivespeedy.api.internal.LogFormat;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpec;
import io.fabric8.kubernetes.api.model.ServiceSpecBuilder;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Builds the commit watcher's sidecar in the convert job's JobManager pod, and its Service. */
public final class WatcherSidecar {
  public static final int PORT = 8090;

  static final String CONTAINER = "watcher";
  static final String SPEEDY = "/opt/hive-speedy/bin/speedy";

  /** The watcher needs its own /tmp: two JVMs that are both process 1 would share a file. */
  private static final String TMP_VOLUME = "hive-speedy-watcher-tmp";

  private static final String MEMORY = "512Mi";
  private static final int HEAP_PERCENT = 70;
  private static final String JAVA_OPTIONS = "SPEEDY_JAVA_OPTS";
  private static final Pattern SIZES_HEAP = Pattern.compile("-Xmx|-XX:Max(HeapSize|RAM)");
  private static final String API_TOKEN_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";

  private WatcherSidecar() {}

  /** Builds the container. It has no probes: an unready sidecar would make the job seem down. */
  static Container container(DesiredPipeline pipeline) {
    return new ContainerBuilder()
        .withName(CONTAINER)
        .withImage(pipeline.image())
        .withImagePullPolicy(pipeline.pullPolicy())
        .withCommand(SPEEDY, "watch", "-f", PodTemplates.TABLE_FILE, "--listen", "0.0.0.0:" + PORT)
        .withTerminationMessagePolicy("FallbackToLogsOnError")
        .withEnv(new EnvVar(LogFormat.VARIABLE, pipeline.defaults().logFormat().word(), null))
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

  /** Adds the container to the pod. The user's template must already be merged into it. */
  static void addTo(PodSpec pod, Container watcher) {
    pod.getContainers().add(watcher);
    WritableFolders.addEmptyDirIfAbsent(pod, TMP_VOLUME);
    sizeHeap(watcher);
    hideApiToken(pod, watcher);
  }

  /** Sets -Xmx, because on some nodes the JVM cannot see its container's memory limit. */
  private static void sizeHeap(Container watcher) {
    String heap = "-Xmx%dm".formatted((memoryLimit(watcher) >> 20) * HEAP_PERCENT / 100);
    Optional<EnvVar> users =
        watcher.getEnv().stream().filter(each -> JAVA_OPTIONS.equals(each.getName())).findFirst();
    if (users.isEmpty()) {
      watcher.getEnv().add(new EnvVar(JAVA_OPTIONS, heap, null));
    } else if (users.get().getValueFrom() == null) {
      String options = Objects.toString(users.get().getValue(), "");
      if (!SIZES_HEAP.matcher(options).find()) {
        users.get().setValue((heap + " " + options).strip());
      }
    }
  }

  /** Returns the limit in bytes. A malformed limit is left for the API server to reject. */
  private static long memoryLimit(Container watcher) {
    try {
      return Quantity.getAmountInBytes(watcher.getResources().getLimits().get("memory"))
          .longValue();
    } catch (IllegalArgumentException | ArithmeticException noQuantity) {
      return Quantity.getAmountInBytes(new Quantity(MEMORY)).longValue();
    }
  }

  /**
   * Hides the Kubernetes API token, which the watcher does not need, by mounting an empty folder in
   * its place. The token stays if a variable names it, as when a store accepts it as a web
   * identity.
   */
  private static void hideApiToken(PodSpec pod, Container watcher) {
    boolean named =
        watcher.getEnv().stream()
            .anyMatch(variable -> String.valueOf(variable.getValue()).contains(API_TOKEN_FOLDER));
    if (!named) {
      WritableFolders.mountEmptyDir(pod, watcher, "hive-speedy-no-token", API_TOKEN_FOLDER);
    }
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
        // The watcher's status matters most when the JobManager in its pod is down.
        .withPublishNotReadyAddresses(true)
        .build();
  }
}
