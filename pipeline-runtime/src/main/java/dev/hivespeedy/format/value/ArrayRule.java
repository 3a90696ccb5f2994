package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.json.JsonItems;
import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.value.ValueWriter.Container;

/** Reads an array from a JSON array. */
final class ArrayRule extends ContainerRule {
  private final ValueRule elementRule;
  private final JsonItems elements = new JsonItems();

  ArrayRule(ValueRule elementRule) {
    super(/* wantsObject= */ false);
    this.elementRule = elementRule;
  }

  @Override
  boolean looksHarmless(JsonValue value) {
    return elementRule instanceof StringRule;
  }

  @Override
  void writeItems(JsonValue value, ValueWriter out) throws UnfitValueException {
    elements.read(value);
    out.begin(Container.ARRAY, elements.size());
    for (int i = 0; i < elements.size(); i++) {
      ValueRule.apply(elementRule, elements.get(i), out);
    }
    out.end();
  }

  @Override
  void releaseIndex() {
    elements.release();
  }

  @Override
  boolean dropsParts() {
    return elementRule.dropsParts();
  }

  @Override
  void copyItems(JsonValue value, Bytes row) throws UnfitValueException {
    elements.read(value);
    row.put('[');
    for (int i = 0; i < elements.size(); i++) {
      ValueRule.copyItem(elementRule, elements.get(i), row);
      row.put(',');
    }
    JsonText.close(']', row);
  }
}
