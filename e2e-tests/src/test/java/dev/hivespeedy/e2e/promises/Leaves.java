package dev.hivespeedy.e2e.promises;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The values of a resource's spec and status, by paths such as {@code spec.rebuilds[0].name}. */
public final class Leaves {
  private Leaves() {}

  public static Map<String, String> of(String yamlOrJson) throws IOException {
    JsonNode resource = new YAMLMapper().readTree(yamlOrJson);
    Map<String, String> leaves = new TreeMap<>();
    List.of("spec", "status").forEach(root -> add(root, resource.path(root), leaves));
    return leaves;
  }

  private static void add(String path, JsonNode node, Map<String, String> leaves) {
    if (node.isValueNode()) {
      // An API server gives 1.0 back as 1.
      leaves.put(path, node.isNumber() ? Double.toString(node.asDouble()) : node.toString());
    }
    node.forEachEntry((name, field) -> add(path + "." + name, field, leaves));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      add(path + "[" + i + "]", node.get(i), leaves);
    }
  }
}
