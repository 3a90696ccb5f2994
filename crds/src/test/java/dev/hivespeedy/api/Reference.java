package dev.hivespeedy.api;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the CRD as a page of the manual. */
final class Reference {
  /** A description ends with its field's default, if there is one. */
  private static final String DEFAULT = " Default: ";

  /** An object with more fields than this is not listed among its parent's. */
  private static final int MOST_INLINE = 8;

  private static final Map<String, String> KINDS =
      Map.of(
          Syntax.DURATION, "duration",
          Syntax.SIZE, "size",
          Syntax.ZONE, "zone",
          Syntax.PERIOD, "period");

  private Reference() {}

  static String page() {
    var crd = CrdField.CRD.getSpec();
    return """
      <!-- Generated from the CRD; do not edit. See contributing.md#generated-files. -->
      # The HiveSpeedyTable resource

      Every field of `%s/%s`, as `kubectl explain hst --recursive` lists them. [Describing a table](describing.md) has an
      example, the [kinds of value](describing.md#kinds-of-value) and [what may change](describing.md#changing-a-table).
      """
            .formatted(crd.getGroup(), crd.getVersions().get(0).getName())
        + Stream.of("spec", "status")
            .flatMap(name -> CrdField.top(name).tree())
            .filter(Reference::isSection)
            .map(Reference::section)
            .collect(joining());
  }

  private static boolean isSection(CrdField field) {
    long below = field.tree().count() - 1;
    return below > MOST_INLINE || (below > 0 && field.path().matches("spec\\.\\w+"));
  }

  private static String section(CrdField section) {
    boolean isSpec = section.path().startsWith("spec");
    return """

      ## %s

      %s

      %s
      %s
      %s
      """
        .formatted(
            section.path(),
            escaped(section.schema().getDescription()),
            isSpec ? "| Field | Type | Default | Meaning |" : "| Field | Type | Meaning |",
            isSpec ? "|---|---|---|---|" : "|---|---|---|",
            listedUnder(section).map(field -> row(section, field, isSpec)).collect(joining("\n")));
  }

  private static Stream<CrdField> listedUnder(CrdField parent) {
    return parent.children().stream()
        .flatMap(
            child ->
                Stream.concat(
                    Stream.of(child), isSection(child) ? Stream.empty() : listedUnder(child)));
  }

  private static String row(CrdField section, CrdField field, boolean withDefault) {
    String name = "`" + field.path().substring(section.prefix().length()) + "`";
    String anchor = field.path().replace(".", "").toLowerCase(Locale.ROOT);
    return "| %s | %s | %s%s |"
        .formatted(
            isSection(field) ? "[%s](#%s)".formatted(name, anchor) : name,
            type(field.schema()),
            withDefault ? escaped(defaultOf(field)) + " | " : "",
            isSection(field)
                ? "See below."
                : escaped(field.schema().getDescription().split(DEFAULT, -1)[0]));
  }

  private static String defaultOf(CrdField field) {
    String[] parts = field.schema().getDescription().split(DEFAULT, -1);
    if (parts.length > 1) {
      return parts[1].replaceFirst("\\.$", "");
    }
    if (field.isRequired()) {
      return "required";
    }
    return field.schema().getType().equals("boolean") ? "false" : "";
  }

  private static String type(JSONSchemaProps schema) {
    if (!schema.getEnum().isEmpty()) {
      return schema.getEnum().stream().map(v -> "`" + v.asText() + "`").collect(joining(", "));
    }
    if (schema.getPattern() != null && KINDS.containsKey(schema.getPattern())) {
      return KINDS.get(schema.getPattern());
    }
    return switch (schema.getType()) {
      case "string" ->
          schema.getMaxLength() == null
              ? "text"
              : "text, up to " + schema.getMaxLength() + " characters";
      case "array" -> schema.getMaxItems() == null ? "list" : "list, up to " + schema.getMaxItems();
      default ->
          schema.getMaximum() == null
              ? schema.getType()
              : "%s, %s to %s"
                  .formatted(
                      schema.getType(), plain(schema.getMinimum()), plain(schema.getMaximum()));
    };
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  /** An underscore within a word is no markup. */
  private static String escaped(String text) {
    return text.replaceAll("[<|*]|(?<!\\w)_(?=\\w)", "\\\\$0");
  }
}
