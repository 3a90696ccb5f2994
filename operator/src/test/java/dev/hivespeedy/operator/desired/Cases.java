package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.operator.TableResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;

/** The folders under {@code src/test/cases}: each has a table, and a file for each child. */
final class Cases {
  static final Path ROOT = Path.of("src/test/cases");
  static final String INPUT = "table.yaml";

  private static final KubernetesSerialization YAML = new KubernetesSerialization();
  private static final PipelineDefaults DEFAULTS =
      new PipelineDefaults(
          "hive-speedy/pipeline:1",
          "IfNotPresent",
          List.of("registry"),
          "hive-speedy-job",
          FlinkVersion.v1_19);

  private Cases() {}

  static Pipeline pipeline(String name) {
    return edited(name, "{}");
  }

  /** The case's table with {@code edit} merged into its spec. */
  static Pipeline edited(String name, String edit) {
    TableResource table =
        YAML.unmarshal(read(ROOT.resolve(name).resolve(INPUT)), TableResource.class);
    return Pipeline.of(table, Overlay.merge(table.getSpec(), tree(edit)), DEFAULTS);
  }

  static ObjectNode tree(String yaml) {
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
