package dev.hivespeedy.operator.desired;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EmptyDirVolumeSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.SecurityContext;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Mounts an emptyDir wherever a container with a read-only root file system has to write. */
final class WritableFolders {
  /** The variable that tells the entry point of Flink's image to link jars into plugin folders. */
  static final String PLUGINS = "ENABLE_BUILT_IN_PLUGINS";

  private static final String FLINK_HOME = "/opt/flink";
  private static final Pattern BETWEEN_PLUGINS = Pattern.compile("[;\\s]+");
  private static final Pattern JAR_NAME = Pattern.compile("\\w[\\w.-]*\\.jar");

  private WritableFolders() {}

  /**
   * Adds the folders below Flink's home. Flink, S3A and the codecs write all else to /tmp.
   *
   * @param configuredPlugins the value that a Flink option gives to {@link #PLUGINS}, if any
   */
  static void addForFlink(PodSpec pod, Container flink, @Nullable String configuredPlugins) {
    mountEmptyDir(pod, flink, "hive-speedy-log", FLINK_HOME + "/log");
    mountEmptyDir(pod, flink, "hive-speedy-artifacts", FLINK_HOME + "/artifacts");
    List<String> plugins = plugins(flink, configuredPlugins);
    for (int i = 0; i < plugins.size(); i++) {
      mountEmptyDir(
          pod, flink, "hive-speedy-plugin-" + i, FLINK_HOME + "/plugins/" + plugins.get(i));
    }
  }

  /** Lists only the plugins in effect, because Flink rejects an empty plugin folder. */
  private static List<String> plugins(Container flink, @Nullable String configured) {
    Stream<String> inTemplate =
        flink.getEnv().stream()
            .filter(variable -> PLUGINS.equals(variable.getName()))
            .map(EnvVar::getValue)
            .filter(Objects::nonNull);
    return Stream.concat(Stream.ofNullable(configured), inTemplate)
        .limit(1)
        .flatMap(BETWEEN_PLUGINS::splitAsStream)
        .filter(JAR_NAME.asMatchPredicate())
        .map(jar -> jar.substring(0, jar.length() - ".jar".length()))
        .toList();
  }

  /** Makes the root of a user's init container read-only, unless the template sets that field. */
  static void confineInitContainer(PodSpec pod, Container init) {
    if (init.getSecurityContext() == null) {
      init.setSecurityContext(new SecurityContext());
    }
    if (init.getSecurityContext().getReadOnlyRootFilesystem() == null) {
      init.getSecurityContext().setReadOnlyRootFilesystem(true);
      mountEmptyDir(pod, init, "hive-speedy-init-tmp", "/tmp");
    }
  }

  /** Mounts an emptyDir at {@code path}, unless one of the container's mounts already covers it. */
  static void mountEmptyDir(PodSpec pod, Container container, String volume, String path) {
    if (container.getVolumeMounts().stream().anyMatch(mount -> holds(mount, path))) {
      return;
    }
    container.getVolumeMounts().add(mount(volume, path));
    addEmptyDirIfAbsent(pod, volume);
  }

  /** Adds an emptyDir, unless the user's template has a volume of this name. */
  static void addEmptyDirIfAbsent(PodSpec pod, String volume) {
    if (pod.getVolumes().stream().noneMatch(each -> volume.equals(each.getName()))) {
      pod.getVolumes().add(emptyDir(volume));
    }
  }

  private static boolean holds(VolumeMount mount, String path) {
    String folder = mount.getMountPath();
    return folder != null && (path + "/").startsWith(folder.endsWith("/") ? folder : folder + "/");
  }

  static Volume emptyDir(String name) {
    return new VolumeBuilder().withName(name).withEmptyDir(new EmptyDirVolumeSource()).build();
  }

  static VolumeMount mount(String volume, String path) {
    return new VolumeMountBuilder().withName(volume).withMountPath(path).build();
  }
}
