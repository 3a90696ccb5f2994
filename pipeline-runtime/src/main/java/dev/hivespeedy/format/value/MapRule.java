package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonItems;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.value.ValueWriter.Container;

/** Map: a JSON object. Of equal keys only the last is written, as Hive would read the first. */
final class MapRule implements Rule {
  private final ScalarRule keyRule;
  private final Rule valueRule;
  private final JsonItems items = new JsonItems();
  private final MapKeys keys = new MapKeys();

  MapRule(ScalarRule keyRule, Rule valueRule) {
    this.keyRule = keyRule;
    this.valueRule = valueRule;
  }

  @Override
  public void write(JsonValue value, ValueWriter out) throws UnfitValueException {
    if (!value.isObject()) {
      throw new UnfitValueException("not an object");
    }
    items.read(value);
    int entries = items.size() / 2;
    keys.reset(entries);
    for (int i = 0; i < entries; i++) {
      keyRule.write(ScalarRule.textOf(items.get(2 * i)), true, keys);
    }
    out.begin(Container.MAP, 2 * keys.distinct());
    for (int i = 0; i < entries; i++) {
      if (!keys.isRepeatedLater(i)) {
        keyRule.write(items.get(2 * i), out);
        Rule.apply(valueRule, items.get(2 * i + 1), out);
      }
    }
    out.end();
  }
}
