package dev.hivespeedy.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.HiveSpeedyTable;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * Finds the table among the YAML documents of a file, and gives it as a JSON tree. JSON is YAML
 * too.
 */
final class YamlDocuments {
  static final String KIND = HasMetadata.getKind(HiveSpeedyTable.class);

  private static final int MOST_CHARACTERS = 3 << 20;
  private static final int MOST_LEVELS = 100;
  private static final int MOST_VALUES = 50_000;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setSchema(new CoreSchema()).build();

  /**
   * The table's document.
   *
   * @param unquoted the spelling of each value that was written without quotes, by its path
   */
  record Document(ObjectNode tree, Map<String, String> unquoted) {}

  private final Problems problems;
  private final Map<String, String> unquoted = new HashMap<>();
  private int valueCount;

  private YamlDocuments(Problems problems) {
    this.problems = problems;
  }

  /**
   * A file of one document is taken as a table whatever its kind, so that its mistakes get named.
   */
  static Document readTable(String text, Problems problems) {
    List<MappingNode> documents = mappings(text);
    List<MappingNode> tables = documents.stream().filter(YamlDocuments::isTable).toList();
    if (tables.size() > 1) {
      throw invalid("the file holds " + tables.size() + " tables; give each a file of its own");
    }
    if (tables.isEmpty() && documents.size() != 1) {
      throw invalid("the file holds no table; it needs a document with kind: " + KIND);
    }
    var converter = new YamlDocuments(problems);
    return new Document(
        converter.toObject("", (tables.isEmpty() ? documents : tables).get(0)), converter.unquoted);
  }

  private ObjectNode toObject(String path, MappingNode mapping) {
    ObjectNode object = JSON.objectNode();
    for (NodeTuple field : mapping.getValue()) {
      int line = field.getKeyNode().getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
      if (!(field.getKeyNode() instanceof ScalarNode key)) {
        problems.add(path, "the key on line " + line + " is not text; write name: value");
      } else {
        String below = Problem.pathOf(path, key.getValue());
        if (object.putIfAbsent(key.getValue(), toJson(below, field.getValueNode())) != null) {
          problems.add(below, "is set again on line " + line + "; keep one");
        }
      }
    }
    return object;
  }

  private JsonNode toJson(String path, Node node) {
    if (++valueCount > MOST_VALUES) { // A few aliases of aliases can stand for billions of values.
      throw invalid(
          "the file holds over "
              + MOST_VALUES
              + " values, so it cannot be a table; check its name and its aliases");
    }
    if (node instanceof MappingNode mapping) {
      return toObject(path, mapping);
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode list = JSON.arrayNode();
      for (Node item : sequence.getValue()) {
        JsonNode value = toJson(path + "[" + list.size() + "]", item);
        list.add(value.isNull() ? JSON.objectNode() : value);
      }
      return list;
    }
    ScalarNode scalar = (ScalarNode) node;
    if (scalar.isPlain()) {
      unquoted.putIfAbsent(path, scalar.getValue());
      if (path.endsWith(".expr") && scalar.getValue().equalsIgnoreCase("NULL")) {
        problems.add(
            path, "YAML takes a bare NULL for no expr at all; put it in quotes, or leave expr out");
      }
    }
    return toScalar(scalar.getValue(), scalar.getTag());
  }

  private static JsonNode toScalar(String text, Tag tag) {
    if (tag.equals(Tag.NULL)) {
      return JSON.nullNode();
    }
    if (tag.equals(Tag.BOOL) && text.matches("(?i)true|false")) {
      return JSON.booleanNode(Boolean.parseBoolean(text));
    }
    if ((tag.equals(Tag.INT) || tag.equals(Tag.FLOAT)) && DECIMAL.matcher(text).matches()) {
      try {
        return JSON.numberNode(new BigDecimal(text).longValueExact());
      } catch (ArithmeticException | NumberFormatException e) {
        return JSON.numberNode(Double.parseDouble(text));
      }
    }
    return JSON.textNode(text);
  }

  private static List<MappingNode> mappings(String text) {
    if (text.length() > MOST_CHARACTERS) {
      throw invalid("the file is larger than 3 MiB, so it cannot be a table; check its name");
    }
    String yaml = text.startsWith("\uFEFF") ? text.substring(1) : text;
    if (yaml.stripLeading().startsWith("{")) {
      // JSON may be indented with tabs, which YAML forbids; no JSON string holds a bare one.
      yaml = yaml.replace('\t', ' ');
    }
    try {
      requireShallow(yaml);
      List<MappingNode> mappings = new ArrayList<>();
      for (Node document : new Compose(SETTINGS).composeAllFromString(yaml)) {
        if (document instanceof MappingNode mapping) {
          mappings.add(mapping);
        }
      }
      return mappings;
    } catch (MarkedYamlEngineException e) {
      throw invalid(syntaxError(e));
    } catch (ReaderException e) {
      throw invalid(
          "the file holds the character U+%04X, which YAML forbids; save it as UTF-8 text"
              .formatted(e.getCodePoint()));
    } catch (YamlEngineException e) {
      throw invalid("not valid YAML: " + e.getMessage());
    }
  }

  /**
   * Refuses what SnakeYAML's composer cannot survive: deep nesting overflows its stack, and merging
   * a map into itself never ends. It also refuses a leading {@code !} that the composer would drop.
   */
  private static void requireShallow(String yaml) {
    Deque<Optional<Anchor>> enclosing = new ArrayDeque<>();
    for (Event event : new Parse(SETTINGS).parseString(yaml)) {
      if (event instanceof CollectionStartEvent start) {
        enclosing.push(start.getAnchor());
      } else if (event instanceof CollectionEndEvent) {
        enclosing.pop();
      } else if (event instanceof AliasEvent alias && enclosing.contains(alias.getAnchor())) {
        throw invalid("the anchor &" + alias.getAlias() + " refers to itself; remove that alias");
      } else if (event instanceof ScalarEvent scalar && scalar.getTag().equals(Optional.of("!"))) {
        // The filter "where: ! is_bot" would otherwise keep only the bots.
        int line = scalar.getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
        throw invalid("YAML drops the ! on line " + line + "; put the value in quotes");
      }
      if (enclosing.size() > MOST_LEVELS) {
        throw invalid("the file nests deeper than " + MOST_LEVELS + " levels; flatten it");
      }
    }
  }

  private static String syntaxError(MarkedYamlEngineException e) {
    String place =
        e.getProblemMark()
            .map(mark -> " at line " + (mark.getLine() + 1) + ", column " + (mark.getColumn() + 1))
            .orElse("");
    String context =
        e.getContextMark()
            .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
            .orElse("");
    return ("not valid YAML" + place + ": " + e.getProblem() + context).replaceAll("\\s+", " ")
        + "; check the indentation, and quote values that hold { } , : or #. An expression needs no quotes on a line of its own after |";
  }

  private static boolean isTable(MappingNode document) {
    return document.getValue().stream()
        .anyMatch(
            field -> isText(field.getKeyNode(), "kind") && isText(field.getValueNode(), KIND));
  }

  private static boolean isText(Node node, String text) {
    return node instanceof ScalarNode scalar && scalar.getValue().equals(text);
  }

  private static InvalidTableException invalid(String message) {
    return new InvalidTableException("", message);
  }
}
