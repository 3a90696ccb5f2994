package dev.hivespeedy.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Groups the values of sample objects by key, as a table's columns would read them. */
final class SampleKeys {
  private SampleKeys() {}

  /**
   * Returns each key's values, with the keys in order of first appearance. Keys that differ only in
   * case are merged under the first spelling, unless one object has both or their JSON types
   * differ.
   */
  static Map<String, List<JsonNode>> byKey(List<JsonNode> objects) {
    Set<String> caseSensitive = caseSensitiveKeys(objects);
    Map<String, String> firstSpellings = new HashMap<>();
    Map<String, List<JsonNode>> fields = new LinkedHashMap<>();
    for (JsonNode object : objects) {
      object.forEachEntry(
          (key, value) -> {
            String name =
                caseSensitive.contains(lower(key))
                    ? key
                    : firstSpellings.computeIfAbsent(lower(key), unused -> key);
            fields.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
          });
    }
    return fields;
  }

  /** Finds the lower-cased keys whose spellings mean different things, as e and E may. */
  private static Set<String> caseSensitiveKeys(List<JsonNode> objects) {
    Set<String> caseSensitive = new HashSet<>();
    Map<String, Set<JsonNodeType>> kinds = new HashMap<>();
    for (JsonNode object : objects) {
      Set<String> inObject = new HashSet<>();
      object.forEachEntry(
          (key, value) -> {
            if (!inObject.add(lower(key))) {
              caseSensitive.add(lower(key));
            }
            if (!value.isNull()) {
              kinds
                  .computeIfAbsent(key, unused -> EnumSet.noneOf(JsonNodeType.class))
                  .add(value.getNodeType());
            }
          });
    }
    Map<String, Set<JsonNodeType>> firstKinds = new HashMap<>();
    kinds.forEach(
        (key, own) -> {
          if (!firstKinds.computeIfAbsent(lower(key), unused -> own).equals(own)) {
            caseSensitive.add(lower(key));
          }
        });
    return caseSensitive;
  }

  /**
   * Moves a flat key such as {@code log.level} into the object {@code log} if the records have one,
   * because that object's column reads the flat key too.
   */
  static void nestFlatKeys(List<JsonNode> records) {
    Map<String, String> objectKeys = new HashMap<>();
    byKey(records)
        .forEach(
            (key, values) -> {
              if (values.stream().anyMatch(JsonNode::isObject)
                  && values.stream().allMatch(value -> value.isObject() || value.isNull())) {
                objectKeys.put(lower(key), key);
              }
            });
    for (JsonNode record : records) {
      for (String key : record.propertyStream().map(Map.Entry::getKey).toList()) {
        int dot = key.indexOf('.');
        String parent = dot < 0 ? null : objectKeys.get(lower(key.substring(0, dot)));
        if (parent != null) {
          ObjectNode members = (ObjectNode) record;
          members
              .withObjectProperty(parent)
              .putIfAbsent(key.substring(dot + 1), members.remove(key));
        }
      }
    }
  }

  private static String lower(String key) {
    return key.toLowerCase(Locale.ROOT);
  }
}
