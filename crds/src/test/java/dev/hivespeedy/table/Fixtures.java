package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** A smallest table, and edits of it. */
final class Fixtures {
  static final Path BASE = Path.of("/tables");
  static final String MINIMAL =
      """
      apiVersion: hivespeedy.dev/v1alpha1
      kind: HiveSpeedyTable
      metadata:
        name: actions
      spec:
        source:
          location: s3://logs/actions/dt={yyyy-MM-dd}/
        table:
          location: s3://warehouse/actions
          columns:
            - {name: user_id, type: bigint}
      """;

  private static final YAMLMapper YAML = new YAMLMapper();

  private Fixtures() {}

  /** The smallest table as JSON, after edits such as {@code spec.table.format=ORC}. */
  static String edited(String... edits) {
    try {
      ObjectNode table = tree(MINIMAL);
      for (String edit : edits) {
        int equals = edit.indexOf('=');
        JsonPointer field = JsonPointer.compile("/" + edit.substring(0, equals).replace('.', '/'));
        table
            .withObject(field.head())
            .set(field.last().getMatchingProperty(), YAML.readTree(edit.substring(equals + 1)));
      }
      return table.toPrettyString();
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ObjectNode tree(String yaml) {
    try {
      return (ObjectNode) YAML.readTree(yaml);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static WrittenTable written(String text) {
    return Tables.parse(text, BASE, ColumnCheck.NONE);
  }

  static Table parse(String text) {
    return written(text).withDefaultLayout();
  }

  static Table table(String... edits) {
    return parse(edited(edits));
  }

  static List<Problem> problems(String text) {
    InvalidTableException refusal =
        catchThrowableOfType(InvalidTableException.class, () -> parse(text));
    assertThat(refusal).as("the refusal of %s", text).isNotNull();
    return refusal.problems();
  }
}
