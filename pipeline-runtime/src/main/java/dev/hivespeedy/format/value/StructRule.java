package dev.hivespeedy.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonText;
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

  /** Each field's name as a JSON key, with its colon. */
  private final List<byte[]> keys;

  StructRule(List<String> names, List<ValueRule> rules) {
    super(/* wantsObject= */ true);
    for (int i = 0; i < names.size(); i++) {
      rules.get(i).watch(scanner, List.of(names.get(i)));
    }
    this.rules = rules.toArray(ValueRule[]::new);
    keys =
        names.stream()
            .map(
                name ->
                    ('"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + "\":")
                        .getBytes(UTF_8))
            .toList();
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

  @Override
  boolean dropsParts() {
    return true;
  }

  @Override
  void copyItems(JsonValue value, Bytes row) throws UnfitValueException {
    scanner.scan(value.json().array(), value.json().from());
    JsonValue[] fields = scanner.values();
    row.put('{');
    for (int i = 0; i < fields.length; i++) {
      if (!fields[i].isMissing()) {
        row.put(keys.get(i));
        ValueRule.copyItem(rules[i], fields[i], row);
        row.put(',');
      }
    }
    JsonText.close('}', row);
  }
}
