package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.value.ValueWriter.Container;
import java.util.List;

/** Struct: a JSON object, whose keys match fields as a record's match columns. */
final class StructRule extends Rule {
  private final JsonScanner scanner = new JsonScanner();
  private final JsonValue[] fields;
  private final Rule[] rules;

  StructRule(List<String> names, List<Rule> rules) {
    fields = names.stream().map(name -> scanner.watch(List.of(name))).toArray(JsonValue[]::new);
    this.rules = rules.toArray(Rule[]::new);
  }

  @Override
  void write(JsonValue value, ValueWriter out) throws UnfitValueException {
    if (!value.isObject()) {
      throw new UnfitValueException("not an object");
    }
    scanner.scan(value.json().array(), value.json().from());
    out.begin(Container.STRUCT, fields.length);
    for (int i = 0; i < fields.length; i++) {
      Rule.apply(rules[i], fields[i], out);
    }
    out.end();
  }
}
