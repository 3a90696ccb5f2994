package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.value.ValueWriter.Container;
import java.util.List;

/**
 * Reads a struct from a JSON object. Its keys match the fields by the same rules as a record's keys
 * match columns.
 */
final class StructRule extends ContainerRule {
  private final JsonScanner scanner = new JsonScanner();
  private final ValueRule[] rules;

  StructRule(List<String> names, List<ValueRule> rules) {
    super(/* wantsObject= */ true);
    for (int i = 0; i < names.size(); i++) {
      rules.get(i).watch(scanner, List.of(names.get(i)));
    }
    this.rules = rules.toArray(ValueRule[]::new);
  }

  @Override
  void writeItems(JsonValue value, ValueWriter out) throws UnfitValueException {
    scanner.scan(value.json().array(), value.json().from());
    JsonValue[] fields = scanner.values();
    out.begin(Container.STRUCT, fields.length);
    for (int i = 0; i < fields.length; i++) {
      ValueRule.apply(rules[i], fields[i], out);
    }
    out.end();
  }
}
