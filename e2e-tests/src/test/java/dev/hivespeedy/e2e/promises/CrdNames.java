package dev.hivespeedy.e2e.promises;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The names, types, values and defaults of the CRD that the chart installs. */
final class CrdNames {
  private final List<String> lines = new ArrayList<>();

  private CrdNames() {}

  static List<String> today() throws IOException {
    Path file =
        Project.root().resolve("helm/hive-speedy/crds/hivespeedytables.hivespeedy.dev-v1.yml");
    JsonNode crd = new YAMLMapper().readTree(file.toFile());
    var names = new CrdNames();
    for (String pointer : List.of("/metadata/name", "/spec/names/kind", "/spec/scope")) {
      names.lines.add(pointer + " is " + crd.at(pointer).asText());
    }
    crd.at("/spec/names/shortNames")
        .forEach(name -> names.lines.add("short name " + name.asText()));
    crd.at("/spec/versions")
        .valueStream()
        .filter(each -> each.path("served").asBoolean())
        .forEach(names::addVersion);
    names.addDefaults("spec", new ObjectMapper().valueToTree(new HiveSpeedyTable().getSpec()));
    return names.lines;
  }

  private void addVersion(JsonNode version) {
    String name = version.get("name").asText();
    version
        .path("additionalPrinterColumns")
        .forEach(column -> lines.add(name + " column " + column.get("name").asText()));
    for (String root : List.of("spec", "status")) {
      addField(name + " " + root, version.at("/schema/openAPIV3Schema/properties/" + root));
    }
  }

  private void addField(String path, JsonNode schema) {
    lines.add(path + " is " + schema.path("type").asText("any"));
    schema.path("enum").forEach(value -> lines.add(path + " may be " + value.asText()));
    if (schema.has("properties")) {
      lines.add(
          Promised.requires(
              path, schema.path("required").valueStream().map(JsonNode::asText).toList()));
      schema.get("properties").forEachEntry((name, field) -> addField(path + "." + name, field));
    }
    if (schema.has("items")) {
      addField(path + "[]", schema.get("items"));
    }
  }

  private void addDefaults(String path, JsonNode value) {
    if (value.isValueNode()) {
      lines.add(path + " defaults to " + value.asText());
    }
    value.forEachEntry((name, field) -> addDefaults(path + "." + name, field));
  }
}
