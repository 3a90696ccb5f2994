package dev.hivespeedy.table;

import dev.hivespeedy.api.HiveSpeedyTable;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Finds the table among the YAML documents of a file. JSON is YAML too. */
final class Documents {
  static final String KIND = HasMetadata.getKind(HiveSpeedyTable.class);

  private static final int MOST_CHARACTERS = 3 << 20;
  private static final int MOST_LEVELS = 100;
  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setSchema(new CoreSchema()).build();

  private Documents() {}

  static MappingNode theTable(String text) {
    List<MappingNode> documents = mappings(text);
    List<MappingNode> tables = documents.stream().filter(Documents::isTable).toList();
    if (tables.size() > 1) {
      throw invalid("the file holds " + tables.size() + " tables; give each a file of its own");
    }
    if (tables.isEmpty() && documents.size() != 1) {
      throw invalid("the file holds no table; it needs a document with kind: " + KIND);
    }
    return tables.isEmpty() ? documents.get(0) : tables.get(0);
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

  /** The composer overflows its stack on deep nesting, and never ends merging a map into itself. */
  private static void requireShallow(String yaml) {
    Deque<Optional<Anchor>> enclosing = new ArrayDeque<>();
    for (Event event : new Parse(SETTINGS).parseString(yaml)) {
      if (event instanceof CollectionStartEvent start) {
        enclosing.push(start.getAnchor());
      } else if (event instanceof CollectionEndEvent) {
        enclosing.pop();
      } else if (event instanceof AliasEvent alias && enclosing.contains(alias.getAnchor())) {
        throw invalid("the anchor &" + alias.getAlias() + " refers to itself; remove that alias");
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
        + "; check the indentation, and quote values that hold { } , : or #";
  }

  private static boolean isTable(MappingNode document) {
    return document.getValue().stream()
        .anyMatch(field -> says(field.getKeyNode(), "kind") && says(field.getValueNode(), KIND));
  }

  private static boolean says(Node node, String text) {
    return node instanceof ScalarNode scalar && scalar.getValue().equals(text);
  }

  private static InvalidTableException invalid(String message) {
    return new InvalidTableException(List.of(new Problem("", message)));
  }
}
