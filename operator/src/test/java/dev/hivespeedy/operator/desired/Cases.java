package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.internal.LogFormat;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;

/** The folders under {@code src/test/cases}: each has a table, and a file for each child. */
public final class Cases {
  static final Path ROOT = Path.of("src/test/cases");
  static final String INPUT = "table.yaml";

  private static final KubernetesSerialization YAML = new KubernetesSerialization();

  private Cases() {}

  public static PipelineDefaults defaults(String image) {
    return new PipelineDefaults(
        image,
        "IfNotPresent",
        List.of("registry"),
        "hive-speedy-job",
        FlinkVersion.v1_19,
        LogFormat.TEXT);
  }

  public static TableResource table(String name) {
    return YAML.unmarshal(read(ROOT.resolve(name).resolve(INPUT)), TableResource.class);
  }

  static DesiredPipeline pipeline(String name) {
    return edited(name, "{}");
  }

  /** The case's table with {@code edit} merged into its spec. */
  static DesiredPipeline edited(String name, String edit) {
    TableResource table = table(name);
    table.setSpec(merged(table.getSpec(), edit));
    return DesiredPipeline.of(table, defaults("hive-speedy/pipeline:1"));
  }

  /** All four, once the jobs have settled. */
  static List<Child> children(DesiredPipeline pipeline) {
    var settled =
        new DeployOptions(
            Optional.empty(), pipeline.spec().flink().upgradeMode(), Optional.empty());
    return Stream.concat(
            pipeline.sharedChildren().stream(),
            Stream.of(Job.values()).map(job -> pipeline.deployment(job, settled)))
        .toList();
  }

  public static ObjectNode merged(ObjectNode base, String yaml) {
    return TemplateMerge.merge(base, tree(yaml));
  }

  public static ObjectNode tree(String yaml) {
    return YAML.unmarshal("---\n" + yaml, ObjectNode.class);
  }

  static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
