package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.CapabilitiesBuilder;
import io.fabric8.kubernetes.api.model.ConfigMapVolumeSourceBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.EmptyDirVolumeSource;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.SeccompProfileBuilder;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;

/**
 * The pods of a job, with the user's template merged in. Each is complete, because the Flink
 * operator would merge a shared template's lists by position.
 */
final class PodTemplates {
  private static final String TABLE_FOLDER = "/etc/hive-speedy";
  static final String TABLE_FILE_NAME = "table.yaml";
  static final String TABLE_FILE = TABLE_FOLDER + "/" + TABLE_FILE_NAME;

  private static final String TABLE_VOLUME = "hive-speedy-table";
  private static final String TMP_VOLUME = "hive-speedy-tmp";
  private static final String STARTUP_DIGEST = "hivespeedy.dev/table-hash";
  private static final long FLINK_USER = 9999;

  private PodTemplates() {}

  static PodTemplateSpec taskManager(Pipeline pipeline, Job job) {
    ObjectNode pod = merged(pipeline, job);
    takeContainer(pod, Watcher.CONTAINER);
    return Json.as(pod, PodTemplateSpec.class);
  }

  static PodTemplateSpec jobManager(Pipeline pipeline, Job job) {
    if (job != Job.CONVERT) {
      return taskManager(pipeline, job);
    }
    ObjectNode pod = merged(pipeline, job);
    ObjectNode usersWatcher = takeContainer(pod, Watcher.CONTAINER);
    ArrayNode containers = pod.withArray("/spec/containers");
    // What a user gives Flink to reach S3 with, the watcher needs too.
    ObjectNode inherited =
        containers
            .path(0)
            .<ObjectNode>deepCopy()
            .retain("env", "envFrom", "volumeMounts", "securityContext");
    ObjectNode watcher = Overlay.merge(inherited, Json.tree(Watcher.container(pipeline)));
    containers.add(Overlay.merge(watcher, usersWatcher));
    pod.withArray("/spec/volumes").add(Json.tree(scratch(Watcher.TMP_VOLUME)));
    return Json.as(pod, PodTemplateSpec.class);
  }

  private static ObjectNode merged(Pipeline pipeline, Job job) {
    ObjectNode ours = Json.tree(base(pipeline, job));
    ObjectNode users = pipeline.spec().flink().podTemplate();
    return users == null ? ours : Overlay.merge(ours, users);
  }

  /** Removes the container and returns it; an empty one if there is none. */
  private static ObjectNode takeContainer(ObjectNode pod, String name) {
    ArrayNode containers = pod.withArray("/spec/containers");
    for (int i = 0; i < containers.size(); i++) {
      JsonNode container = containers.get(i);
      if (container.path("name").asText().equals(name)) {
        return (ObjectNode) containers.remove(i);
      }
    }
    return pod.objectNode();
  }

  private static PodTemplateSpec base(Pipeline pipeline, Job job) {
    return new PodTemplateSpec(
        new ObjectMetaBuilder()
            .withLabels(pipeline.names().podLabels(job))
            .addToAnnotations(STARTUP_DIGEST, pipeline.startupDigest())
            .build(),
        new PodSpecBuilder()
            .withSecurityContext(nonRoot())
            .withEnableServiceLinks(false)
            .withImagePullSecrets(
                pipeline.defaults().pullSecrets().stream().map(LocalObjectReference::new).toList())
            .withContainers(mainContainer(pipeline))
            .withVolumes(tableVolume(pipeline.names()), scratch(TMP_VOLUME))
            .build());
  }

  private static PodSecurityContext nonRoot() {
    return new PodSecurityContextBuilder()
        .withRunAsNonRoot(true)
        .withRunAsUser(FLINK_USER)
        .withRunAsGroup(FLINK_USER)
        .withFsGroup(FLINK_USER)
        .withSeccompProfile(new SeccompProfileBuilder().withType("RuntimeDefault").build())
        .build();
  }

  private static Container mainContainer(Pipeline pipeline) {
    var container =
        new ContainerBuilder()
            .withName(Names.FLINK_CONTAINER)
            .withPorts(
                new ContainerPortBuilder()
                    .withName("metrics")
                    .withContainerPort(FlinkOptions.METRICS_PORT)
                    .build())
            .withTerminationMessagePolicy("FallbackToLogsOnError")
            .withSecurityContext(
                new SecurityContextBuilder()
                    .withAllowPrivilegeEscalation(false)
                    .withCapabilities(new CapabilitiesBuilder().withDrop("ALL").build())
                    .build())
            // The whole folder: the kubelet never refreshes a file mounted by subPath.
            .addToVolumeMounts(
                new VolumeMountBuilder()
                    .withName(TABLE_VOLUME)
                    .withMountPath(TABLE_FOLDER)
                    .withReadOnly(true)
                    .build())
            .addToVolumeMounts(tmpMount(TMP_VOLUME));
    String secret = pipeline.spec().s3().credentialsSecret();
    if (secret != null) {
      container.addNewEnvFrom().withNewSecretRef(secret, null).endEnvFrom();
    }
    return container.build();
  }

  private static Volume tableVolume(Names names) {
    return new VolumeBuilder()
        .withName(TABLE_VOLUME)
        .withConfigMap(new ConfigMapVolumeSourceBuilder().withName(names.configMap()).build())
        .build();
  }

  private static Volume scratch(String name) {
    return new VolumeBuilder().withName(name).withEmptyDir(new EmptyDirVolumeSource()).build();
  }

  /** The codecs unpack their native libraries into {@code /tmp}. */
  static VolumeMount tmpMount(String volume) {
    return new VolumeMountBuilder().withName(volume).withMountPath("/tmp").build();
  }
}
