package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonItems;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.value.ValueWriter.Container;

/** Array: a JSON array. */
final class ArrayRule extends Rule {
  private final Rule elementRule;
  private final JsonItems elements = new JsonItems();

  ArrayRule(Rule elementRule) {
    this.elementRule = elementRule;
  }

  @Override
  void write(JsonValue value, ValueWriter out) throws UnfitValueException {
    if (!value.isArray()) {
      throw new UnfitValueException("not an array");
    }
    elements.read(value);
    out.begin(Container.ARRAY, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      Rule.apply(elementRule, elements.get(i), out);
    }
    out.end();
  }
}
