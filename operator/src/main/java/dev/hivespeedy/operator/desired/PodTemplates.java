package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.CapabilitiesBuilder;
import io.fabric8.kubernetes.api.model.ConfigMapVolumeSourceBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ContainerPortBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.SeccompProfileBuilder;
import io.fabric8.kubernetes.api.model.SecurityContextBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;

/**
 * Builds a job's pod templates, with the user's template merged in. The JobManager and the
 * TaskManager each get a complete one, because the Flink operator would merge a shared template's
 * lists by position.
 */
final class PodTemplates {
  private static final String TABLE_FOLDER = "/etc/hive-speedy";
  static final String TABLE_FILE_NAME = "table.yaml";
  static final String TABLE_FILE = TABLE_FOLDER + "/" + TABLE_FILE_NAME;

  static final String TABLE_VOLUME = "hive-speedy-table";
  private static final String TMP_VOLUME = "hive-speedy-tmp";
  private static final String STARTUP_DIGEST = "hivespeedy.dev/table-hash";
  private static final long FLINK_USER = 9999;

  private PodTemplates() {}

  static PodTemplateSpec taskManager(DesiredPipeline pipeline, Job job) {
    ObjectNode pod = merged(pipeline, job);
    takeContainer(pod, WatcherSidecar.CONTAINER);
    return withWritableFolders(pod, pipeline, "containerized.taskmanager.env.");
  }

  static PodTemplateSpec jobManager(DesiredPipeline pipeline, Job job) {
    ObjectNode tree = merged(pipeline, job);
    ObjectNode usersWatcher = takeContainer(tree, WatcherSidecar.CONTAINER);
    PodTemplateSpec pod = withWritableFolders(tree, pipeline, "containerized.master.env.");
    if (job == Job.CONVERT) {
      // The watcher needs whatever the user gives Flink's container for access to S3.
      ObjectNode inherited =
          tree.at("/spec/containers/0")
              .<ObjectNode>deepCopy()
              .retain("env", "envFrom", "volumeMounts", "securityContext");
      ObjectNode watcher =
          TemplateMerge.merge(inherited, KubernetesJson.tree(WatcherSidecar.container(pipeline)));
      WatcherSidecar.addTo(
          pod.getSpec(),
          KubernetesJson.as(TemplateMerge.merge(watcher, usersWatcher), Container.class));
    }
    return pod;
  }

  /** {@code envPrefix} starts the Flink options that set environment variables in this pod. */
  private static PodTemplateSpec withWritableFolders(
      ObjectNode tree, DesiredPipeline pipeline, String envPrefix) {
    PodTemplateSpec template = KubernetesJson.as(tree, PodTemplateSpec.class);
    PodSpec pod = template.getSpec();
    String plugins =
        pipeline.spec().flink().configuration().get(envPrefix + WritableFolders.PLUGINS);
    WritableFolders.addForFlink(pod, pod.getContainers().get(0), plugins);
    pod.getInitContainers().forEach(init -> WritableFolders.confineInitContainer(pod, init));
    return template;
  }

  private static ObjectNode merged(DesiredPipeline pipeline, Job job) {
    ObjectNode ours = KubernetesJson.tree(base(pipeline, job));
    ObjectNode users = pipeline.spec().flink().podTemplate();
    return users == null ? ours : TemplateMerge.merge(ours, withoutNulls(users));
  }

  /** Removes nulls, which an empty key in YAML would leave in place of a list or an item. */
  private static ObjectNode withoutNulls(ObjectNode template) {
    ObjectNode copy = template.deepCopy();
    removeNulls(copy);
    return copy;
  }

  private static void removeNulls(JsonNode node) {
    if (node instanceof ContainerNode<?> parent) {
      parent.removeNulls();
      parent.forEach(PodTemplates::removeNulls);
    }
  }

  /** Removes the container and returns it, or an empty object if there is none. */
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

  private static PodTemplateSpec base(DesiredPipeline pipeline, Job job) {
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
            .withVolumes(tableVolume(pipeline.names()), WritableFolders.emptyDir(TMP_VOLUME))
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

  private static Container mainContainer(DesiredPipeline pipeline) {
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
                    .withReadOnlyRootFilesystem(true)
                    .withCapabilities(new CapabilitiesBuilder().withDrop("ALL").build())
                    .build())
            // Mount the whole folder: the kubelet never refreshes a file mounted by subPath.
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

  /** Mounts /tmp, for Flink's working files, S3A's buffers and the codecs' native libraries. */
  static VolumeMount tmpMount(String volume) {
    return WritableFolders.mount(volume, "/tmp");
  }
}
