package dev.hivespeedy.table.crd;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.api.internal.TypeSyntax;
import java.util.List;

/**
 * The CEL rules on a column's type. A rule with all of {@link TypeSyntax#PATTERN} would exceed the
 * API server's limit on cost.
 */
final class TypeRules {
  private TypeRules() {}

  static List<CelRule> all() {
    String words = TypeSyntax.WORDS.stream().collect(joining("', '", "['", "']"));
    return List.of(
        // The pattern refuses these too, but its message has no remedy.
        new CelRule(
            "self.find(r'\\w+').lowerAscii() in " + words,
            "is not a Hive type; " + TypeSyntax.REMEDY),
        new CelRule(
            "size(self.findAll('<')) == size(self.findAll('>'))",
            "has an unpaired < or >; pair them, and quote a type that holds a comma"));
  }
}
