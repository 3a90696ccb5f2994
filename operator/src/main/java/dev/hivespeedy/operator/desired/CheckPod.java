package dev.hivespeedy.operator.desired;

import dev.hivespeedy.api.internal.LogFormat;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import java.util.List;

/**
 * Builds the pod that runs {@code speedy validate --online} on a spec before any job gets it. It is
 * the watcher's pod without Flink, so it has the jobs' image, volumes and credentials.
 */
public final class CheckPod {
  public static final String CONTAINER = "check";

  /** The pod carries the table's file itself, since the ConfigMap must keep the running one. */
  private static final String FILE_ANNOTATION = "hivespeedy.dev/file";

  private CheckPod() {}

  /** The pod's name ends in a hash of its content, so each edit gets a pod of its own. */
  public static Pod of(DesiredPipeline pipeline) {
    PodTemplateSpec template = PodTemplates.jobManager(pipeline, Job.CONVERT);
    PodSpec spec = template.getSpec();
    spec.getContainers().removeIf(it -> Names.FLINK_CONTAINER.equals(it.getName()));
    spec.getContainers()
        .replaceAll(it -> WatcherSidecar.CONTAINER.equals(it.getName()) ? asCheck(it) : it);
    spec.getVolumes()
        .replaceAll(it -> PodTemplates.TABLE_VOLUME.equals(it.getName()) ? fileVolume() : it);
    spec.setServiceAccountName(pipeline.serviceAccount());
    // The kubelet repeats a failed check, which passes once the jar or the catalog is mended.
    spec.setRestartPolicy("OnFailure");
    Pod pod =
        new PodBuilder()
            .withNewMetadata()
            .withNamespace(pipeline.resource().getMetadata().getNamespace())
            .withOwnerReferences(Child.ownedBy(pipeline.resource()))
            .addToLabels(template.getMetadata().getLabels())
            .addToLabels(pipeline.names().checkPodLabels())
            .addToAnnotations(template.getMetadata().getAnnotations())
            .addToAnnotations(FILE_ANNOTATION, pipeline.file())
            .endMetadata()
            .withSpec(spec)
            .build();
    pod.getMetadata().setName(pipeline.names().checkPod(Digest.of(KubernetesJson.tree(pod))));
    return pod;
  }

  private static Container asCheck(Container watcher) {
    return new ContainerBuilder(watcher)
        .withName(CONTAINER)
        .withCommand(WatcherSidecar.SPEEDY, "validate", "--online", "-f", PodTemplates.TABLE_FILE)
        .withArgs(List.of())
        .withPorts(List.of())
        .withLivenessProbe(null)
        .withReadinessProbe(null)
        .withStartupProbe(null)
        // The end of the log becomes the message in the table's status.
        .removeMatchingFromEnv(variable -> LogFormat.VARIABLE.equals(variable.getName()))
        .addToEnv(new EnvVar(LogFormat.VARIABLE, LogFormat.TEXT.word(), null))
        .build();
  }

  private static Volume fileVolume() {
    return new VolumeBuilder()
        .withName(PodTemplates.TABLE_VOLUME)
        .withNewDownwardAPI()
        .addNewItem()
        .withPath(PodTemplates.TABLE_FILE_NAME)
        .withNewFieldRef("v1", "metadata.annotations['" + FILE_ANNOTATION + "']")
        .endItem()
        .endDownwardAPI()
        .build();
  }
}
