package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Merges one part of a pod template over another. Objects merge by key. Lists of objects merge by
 * {@code mountPath} or {@code name}, and items with neither are appended. Any other value is
 * replaced, unless the new one is null.
 */
final class TemplateMerge {
  private TemplateMerge() {}

  static ObjectNode merge(ObjectNode base, ObjectNode top) {
    ObjectNode merged = base.deepCopy();
    for (var field : top.properties()) {
      if (!field.getValue().isNull()) {
        merged.set(field.getKey(), mergeValues(base.path(field.getKey()), field.getValue()));
      }
    }
    return merged;
  }

  private static JsonNode mergeValues(JsonNode base, JsonNode top) {
    if (base instanceof ObjectNode baseObject && top instanceof ObjectNode topObject) {
      return merge(baseObject, topObject);
    }
    if (base instanceof ArrayNode list && top.isArray() && list.path(0).isObject()) {
      return mergeLists(list, top);
    }
    return top.deepCopy();
  }

  private static ArrayNode mergeLists(ArrayNode base, JsonNode top) {
    ArrayNode merged = base.deepCopy();
    for (JsonNode item : top) {
      int index = indexOf(base, item);
      if (index < 0) {
        merged.add(item.<JsonNode>deepCopy());
      } else {
        merged.set(index, mergeValues(base.get(index), item));
      }
    }
    return merged;
  }

  private static int indexOf(ArrayNode list, JsonNode item) {
    String key = item.has("mountPath") ? "mountPath" : "name";
    for (int i = 0; i < list.size(); i++) {
      if (item.has(key) && item.get(key).equals(list.get(i).get(key))) {
        return i;
      }
    }
    return -1;
  }
}
