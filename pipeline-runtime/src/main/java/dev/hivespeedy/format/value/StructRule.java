package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.json.WatchedPath;
import dev.hivespeedy.format.value.ValueWriter.Container;
import java.util.Arrays;
import java.util.List;

/** Struct: a JSON object, whose keys match fields as a record's match columns. */
final class StructRule extends ContainerRule {
  private final JsonScanner scanner = new JsonScanner();
  private final WatchedPath[] fields;
  private final Rule[] rules;

  StructRule(List<String> names, List<Rule> rules) {
    super(/* wantsObject= */ true);
    fields = new WatchedPath[names.size()];
    Arrays.setAll(fields, i -> rules.get(i).watch(scanner, List.of(names.get(i))));
    this.rules = rules.toArray(Rule[]::new);
  }

  @Override
  void writeItems(JsonValue value, ValueWriter out) throws UnfitValueException {
    scanner.scan(value.json().array(), value.json().from());
    out.begin(Container.STRUCT, fields.length);
    for (int i = 0; i < fields.length; i++) {
      Rule.apply(rules[i], fields[i].value(), out);
    }
    out.end();
  }
}
