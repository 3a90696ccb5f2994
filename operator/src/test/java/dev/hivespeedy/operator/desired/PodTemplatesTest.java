package dev.hivespeedy.operator.desired;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PodTemplatesTest {
  private static final String TOKEN = "/var/run/secrets/kubernetes.io/serviceaccount";

  @ParameterizedTest
  @EnumSource(Job.class)
  void everyRootIsReadOnlyAndFlinksFoldersAreEmptyDirs(Job job) {
    DesiredPipeline pipeline = Cases.pipeline("defaults");

    for (PodSpec pod :
        List.of(
            PodTemplates.jobManager(pipeline, job).getSpec(),
            PodTemplates.taskManager(pipeline, job).getSpec())) {
      for (Container container : pod.getContainers()) {
        assertThat(container.getSecurityContext().getReadOnlyRootFilesystem()).isTrue();
        assertThat(emptyDirs(pod, container)).contains("/tmp");
      }
      assertThat(emptyDirs(pod, pod.getContainers().get(0)))
          .containsExactly("/tmp", "/opt/flink/log", "/opt/flink/artifacts");
    }
  }

  @Test
  void aUsersMountsAndSidecarsStayAsWritten() {
    PodSpec pod =
        convertJobManager(
            """
            containers:
              - name: flink-main-container
                volumeMounts: [{name: logs, mountPath: /opt/flink/log/}]
              - name: shipper
                volumeMounts: [{name: logs, mountPath: /logs}]
            volumes:
              - {name: logs, hostPath: {path: /logs}}
              - {name: hive-speedy-artifacts, emptyDir: {sizeLimit: 1Gi}}
              - {name: hive-speedy-watcher-tmp, emptyDir: {sizeLimit: 1Gi}}
            """);

    assertThat(pod.getContainers().get(0).getVolumeMounts())
        .filteredOn(mount -> mount.getMountPath().startsWith("/opt/flink/log"))
        .extracting(VolumeMount::getName)
        .containsExactly("logs");
    assertThat(pod.getVolumes()).extracting(Volume::getName).doesNotHaveDuplicates();
    assertThat(container(pod, "shipper").getSecurityContext()).isNull();
    assertThat(container(pod, "shipper").getVolumeMounts()).hasSize(1);
  }

  @Test
  void anInitContainerIsReadOnlyWithATmpUnlessItsTemplateDecides() {
    PodSpec pod =
        convertJobManager(
            """
            initContainers:
              - {name: fetch, volumeMounts: }
              - {name: install, securityContext: {readOnlyRootFilesystem: false}}
            """);

    assertThat(pod.getInitContainers())
        .extracting(init -> init.getSecurityContext().getReadOnlyRootFilesystem())
        .containsExactly(true, false);
    assertThat(emptyDirs(pod, container(pod, "fetch"))).containsExactly("/tmp");
    assertThat(container(pod, "install").getVolumeMounts()).isEmpty();
  }

  @Test
  void theEntryPointCanLinkTheBuiltInPluginsThatAPodAsksFor() {
    DesiredPipeline pipeline =
        Cases.edited(
            "defaults",
            """
            flink:
              configuration: {containerized.master.env.ENABLE_BUILT_IN_PLUGINS: c-1.20.jar}
              podTemplate:
                spec:
                  containers:
                    - name: flink-main-container
                      env: [{name: ENABLE_BUILT_IN_PLUGINS, value: "a-1.20.jar;b.jar;../lib.jar"}]
            """);

    assertThat(pluginFolders(PodTemplates.taskManager(pipeline, Job.INGEST).getSpec()))
        .containsExactly("/opt/flink/plugins/a-1.20", "/opt/flink/plugins/b");
    assertThat(pluginFolders(PodTemplates.jobManager(pipeline, Job.INGEST).getSpec()))
        .containsExactly("/opt/flink/plugins/c-1.20");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          imagePullPolicy: Never                                           | -Xmx358m
          resources: {limits: {memory: 1Gi}}                               | -Xmx716m
          resources: {limits: {memory: 2G}}                                | -Xmx1334m
          resources: {limits: {memory: 1073741824}}                        | -Xmx716m
          resources: {limits: {memory: plenty}}                            | -Xmx358m
          env: [{name: SPEEDY_JAVA_OPTS, value: -Da=b}]                    | -Xmx358m -Da=b
          env: [{name: SPEEDY_JAVA_OPTS, value: -Xmx300m}]                 | -Xmx300m
          env: [{name: SPEEDY_JAVA_OPTS, value: "-XX:MaxRAMPercentage=5"}] | -XX:MaxRAMPercentage=5
          """)
  void theWatchersHeapFollowsItsLimit(String fields, String options) {
    PodSpec pod = convertJobManager("containers: [{name: watcher, " + fields + "}]");

    assertThat(container(pod, "watcher").getEnv())
        .filteredOn(variable -> variable.getName().equals("SPEEDY_JAVA_OPTS"))
        .extracting(EnvVar::getValue)
        .containsExactly(options);
  }

  @Test
  void theWatcherHasNoApiTokenUnlessAVariableNamesIt() {
    PodSpec plain = convertJobManager("nodeSelector: {pool: flink}");
    PodSpec withWebIdentity =
        convertJobManager(
            """
            containers:
              - name: flink-main-container
                env: [{name: AWS_WEB_IDENTITY_TOKEN_FILE, value: %s/token}]
            """
                .formatted(TOKEN));

    assertThat(emptyDirs(plain, container(plain, "watcher"))).containsExactly("/tmp", TOKEN);
    assertThat(emptyDirs(withWebIdentity, container(withWebIdentity, "watcher")))
        .containsExactly("/tmp");
  }

  private static PodSpec convertJobManager(String podSpec) {
    DesiredPipeline pipeline =
        Cases.edited("defaults", "flink:\n  podTemplate:\n    spec:\n" + podSpec.indent(6));
    return PodTemplates.jobManager(pipeline, Job.CONVERT).getSpec();
  }

  private static Container container(PodSpec pod, String name) {
    return Stream.concat(pod.getContainers().stream(), pod.getInitContainers().stream())
        .filter(container -> container.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Stream<String> pluginFolders(PodSpec pod) {
    return emptyDirs(pod, pod.getContainers().get(0)).filter(path -> path.contains("/plugins/"));
  }

  /** The paths at which the container has an emptyDir. */
  private static Stream<String> emptyDirs(PodSpec pod, Container container) {
    List<String> volumes =
        pod.getVolumes().stream()
            .filter(volume -> volume.getEmptyDir() != null)
            .map(Volume::getName)
            .toList();
    return container.getVolumeMounts().stream()
        .filter(mount -> volumes.contains(mount.getName()))
        .map(VolumeMount::getMountPath);
  }
}
