package dev.hivespeedy.table;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.api.HiveSpeedyTableSpec;
import dev.hivespeedy.api.Labelled;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Holds a YAML document against the resource's Java types, as the API server holds it against the
 * CRD. What does not fit is reported and left out, so that the rest can be bound and checked;
 * Jackson alone would stop at the first misfit.
 */
final class Shape {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final String API_VERSION = HasMetadata.getApiVersion(HiveSpeedyTable.class);

  // kubectl reads YAML 1.1, which has these further words for booleans.
  private static final Set<String> TRUE = Set.of("true", "yes", "on", "y");
  private static final Set<String> FALSE = Set.of("false", "no", "off", "n");

  // In a pod template: spec.containers[].env[].value.
  private static final Set<String> WAY_TO_VARIABLES =
      Set.of("spec", "initContainers", "containers", "env", "name", "value");
  private static final int VARIABLE_DEPTH = 6;

  /** A whole document. Parts of type {@code Object} are the API server's and are not read. */
  record Resource(
      String apiVersion,
      String kind,
      ObjectMeta metadata,
      HiveSpeedyTableSpec spec,
      Object status) {}

  private final Problems problems;

  Shape(Problems problems) {
    this.problems = problems;
  }

  /** The parts of the document that fit. */
  ObjectNode resource(MappingNode document) {
    ObjectNode resource = section("", document, MAPPER.constructType(Resource.class));
    requireConstant(resource, "apiVersion", API_VERSION);
    requireConstant(resource, "kind", Documents.KIND);
    return resource;
  }

  private void requireConstant(ObjectNode resource, String field, String expected) {
    String actual = resource.path(field).textValue();
    if (!expected.equals(actual)) {
      String cause = actual == null ? "is required" : MessageText.quote(actual) + " is not ours";
      problems.add(field, cause + "; set it to " + expected);
    }
  }

  /** The value as JSON; null if it is absent, does not fit, or is not ours to read. */
  private @Nullable JsonNode value(String path, Node node, JavaType type) {
    if (node.getTag().equals(Tag.NULL) || type.isJavaLangObject()) {
      return null;
    }
    if (type.isCollectionLikeType()) {
      return node instanceof SequenceNode items
          ? list(path, items, type.getContentType())
          : misfit(path, node, "a list; start each item with a dash");
    }
    if (type.isRecordType()
        || type.isMapLikeType()
        || type.hasRawClass(ObjectMeta.class)
        || type.hasRawClass(ObjectNode.class)) {
      return node instanceof MappingNode fields
          ? mapping(path, fields, type)
          : misfit(path, node, "fields; write them as name: value");
    }
    return scalar(path, node, type);
  }

  private @Nullable JsonNode mapping(String path, MappingNode node, JavaType type) {
    if (type.hasRawClass(ObjectNode.class)) {
      return environment(path, node, 0);
    }
    if (!type.isMapLikeType()) {
      return section(path, node, type);
    }
    ObjectNode map = MAPPER.createObjectNode();
    fields(path, node)
        .forEach(
            (key, field) -> put(map, key, value(below(path, key), field, type.getContentType())));
    return map;
  }

  /** Of a pod template, only the containers' variables are read: they may hold credentials. */
  private JsonNode environment(String path, Node node, int depth) {
    if (node instanceof ScalarNode scalar && !node.getTag().equals(Tag.NULL)) {
      return TextNode.valueOf(scalar.getValue());
    }
    if (node instanceof SequenceNode items && depth < VARIABLE_DEPTH) {
      ArrayNode list = MAPPER.createArrayNode();
      for (Node item : items.getValue()) {
        list.add(environment(path + "[" + list.size() + "]", item, depth + 1));
      }
      return list;
    }
    ObjectNode object = MAPPER.createObjectNode();
    if (node instanceof MappingNode mapping && depth < VARIABLE_DEPTH) {
      Map<String, Node> fields = fields(path, mapping);
      fields.keySet().retainAll(WAY_TO_VARIABLES);
      fields.forEach(
          (key, field) -> object.set(key, environment(below(path, key), field, depth + 1)));
    }
    return object;
  }

  private ObjectNode section(String path, MappingNode node, JavaType type) {
    Map<String, JavaType> known = properties(type);
    Map<String, Node> fields = fields(path, node);
    ObjectNode section = MAPPER.createObjectNode();
    for (Map.Entry<String, Node> field : fields.entrySet()) {
      String key = field.getKey();
      JavaType fieldType = known.get(key);
      if (fieldType == null) {
        unknown(path, key, known.keySet(), fields.keySet());
      } else {
        put(section, key, value(below(path, key), field.getValue(), fieldType));
      }
    }
    return section;
  }

  private void unknown(String path, String key, Set<String> known, Set<String> present) {
    Optional<String> meant = MessageText.nearest(key, known);
    if (known.contains("type") && key.matches(".*[<>)].*")) {
      // {type: map<string,string>} is two fields to YAML.
      problems.addUnreadable(below(path, "type"), "is cut off at a comma; put the type in quotes");
    } else if (meant.isPresent()) {
      problems.add(below(path, key), "unknown field; did you mean " + meant.get() + "?");
      if (!present.contains(meant.get())) {
        problems.markUnreadable(below(path, meant.get()));
      }
    } else {
      problems.add(
          below(path, key), "unknown field; the fields here are " + String.join(", ", known));
    }
  }

  private static Map<String, JavaType> properties(JavaType type) {
    Map<String, JavaType> properties = new LinkedHashMap<>();
    for (BeanPropertyDefinition property :
        MAPPER.getSerializationConfig().introspect(type).findProperties()) {
      // Of the metadata, only what names the pipeline and its settings is read.
      boolean skipped =
          type.hasRawClass(ObjectMeta.class)
              && !Set.of("name", "namespace", "annotations").contains(property.getName());
      properties.put(
          property.getName(),
          skipped ? MAPPER.constructType(Object.class) : property.getPrimaryType());
    }
    return properties;
  }

  private Map<String, Node> fields(String path, MappingNode node) {
    Map<String, Node> fields = new LinkedHashMap<>();
    for (NodeTuple field : node.getValue()) {
      int line = field.getKeyNode().getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
      if (!(field.getKeyNode() instanceof ScalarNode key)) {
        problems.add(path, "the key on line " + line + " is not text; write name: value");
      } else if (fields.putIfAbsent(key.getValue(), field.getValueNode()) != null) {
        problems.add(below(path, key.getValue()), "is set again on line " + line + "; keep one");
      }
    }
    return fields;
  }

  private ArrayNode list(String path, SequenceNode node, JavaType itemType) {
    ArrayNode list = MAPPER.createArrayNode();
    for (Node item : node.getValue()) {
      JsonNode value = value(path + "[" + list.size() + "]", item, itemType);
      // Every list is one of sections; an empty one keeps the later items at their index.
      list.add(value == null ? MAPPER.createObjectNode() : value);
    }
    return list;
  }

  private @Nullable JsonNode scalar(String path, Node node, JavaType type) {
    if (type.isEnumType()) {
      return choice(path, node, type);
    }
    if (type.hasRawClass(String.class)) {
      return node instanceof ScalarNode scalar && !isNumber(node) && !node.getTag().equals(Tag.BOOL)
          ? TextNode.valueOf(scalar.getValue())
          : misfit(path, node, "text; put it in quotes, with its unit if it has one");
    }
    if (type.hasRawClass(boolean.class)) {
      String word =
          node instanceof ScalarNode scalar && scalar.isPlain()
              ? MessageText.lower(scalar.getValue())
              : "";
      return TRUE.contains(word) || FALSE.contains(word)
          ? BooleanNode.valueOf(TRUE.contains(word))
          : misfit(path, node, "true or false, without quotes");
    }
    return number(path, node, type);
  }

  private @Nullable JsonNode choice(String path, Node node, JavaType type) {
    List<String> labels =
        Arrays.stream(type.getRawClass().getEnumConstants())
            .map(constant -> ((Labelled) constant).label())
            .toList();
    return node instanceof ScalarNode scalar && labels.contains(scalar.getValue())
        ? TextNode.valueOf(scalar.getValue())
        : misfit(path, node, "one of " + String.join(", ", labels));
  }

  private @Nullable JsonNode number(String path, Node node, JavaType type) {
    boolean whole = !type.hasRawClass(Double.class);
    String expected =
        whole ? "a whole number, without quotes" : "a number such as 0.5, without quotes";
    if (!(node instanceof ScalarNode scalar && isNumber(node))) {
      return misfit(path, node, expected);
    }
    try {
      BigDecimal number = new BigDecimal(scalar.getValue());
      if (!whole) {
        return DoubleNode.valueOf(number.doubleValue());
      }
      return LongNode.valueOf(
          type.hasRawClass(Long.class) ? number.longValueExact() : number.intValueExact());
    } catch (NumberFormatException | ArithmeticException e) {
      return misfit(path, node, whole ? "a whole number of up to 9 digits" : expected);
    }
  }

  private static boolean isNumber(Node node) {
    return node.getTag().equals(Tag.INT) || node.getTag().equals(Tag.FLOAT);
  }

  private @Nullable JsonNode misfit(String path, Node node, String expected) {
    problems.addUnreadable(path, "found " + describe(path, node) + ", but expected " + expected);
    return null;
  }

  private static String describe(String path, Node node) {
    if (node instanceof ScalarNode scalar) {
      if (Credentials.mayBeIn(path, scalar.getValue())) {
        return isNumber(node) ? "a number" : "a single value";
      }
      return scalar.isPlain()
          ? MessageText.oneLine(scalar.getValue())
          : MessageText.quote(scalar.getValue());
    }
    return node instanceof SequenceNode ? "a list" : "fields";
  }

  private static void put(ObjectNode object, String key, @Nullable JsonNode value) {
    if (value != null) {
      object.set(key, value);
    }
  }

  private static String below(String path, String key) {
    return (path.isEmpty() ? "" : path + ".") + MessageText.oneLine(key);
  }
}
