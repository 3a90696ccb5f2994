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

/** Groups the values of sample objects by key, as a table's columns would read them. Pure. */
final class SampleKeys {
  private SampleKeys() {}

  /**
   * The values of each key, in the order of first sight. Spellings that differ in case are one key,
   * under the first of them, unless an object has two of them or their values differ in kind.
   */
  static Map<String, List<JsonNode>> byKey(List<JsonNode> objects) {
    Set<String> apart = spelledApart(objects);
    Map<String, String> firstSpellings = new HashMap<>();
    Map<String, List<JsonNode>> fields = new LinkedHashMap<>();
    for (JsonNode object : objects) {
      object.forEachEntry(
          (key, value) -> {
            String name =
                apart.contains(lower(key))
                    ? key
                    : firstSpellings.computeIfAbsent(lower(key), unused -> key);
            fields.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
          });
    }
    return fields;
  }

  /**
   * In lower case, the keys whose spellings mean different things, as {@code e} and {@code E} may.
   */
  private static Set<String> spelledApart(List<JsonNode> objects) {
    Set<String> apart = new HashSet<>();
    Map<String, Set<JsonNodeType>> kinds = new HashMap<>();
    for (JsonNode object : objects) {
      Set<String> inObject = new HashSet<>();
      object.forEachEntry(
          (key, value) -> {
            if (!inObject.add(lower(key))) {
              apart.add(lower(key));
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
            apart.add(lower(key));
          }
        });
    return apart;
  }

  /**
   * Moves flat keys such as {@code log.level} into the object {@code log}, where the records have
   * one, since its column reads them too.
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
