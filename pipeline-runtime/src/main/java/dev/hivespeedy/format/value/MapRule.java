package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.json.JsonItems;
import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.value.ValueWriter.Container;

/**
 * Reads a map from a JSON object. If a key is repeated, the last value wins. The others are not
 * written, because Hive would read the first.
 */
final class MapRule extends ContainerRule {
  private static final int FEW_KEYS = 16;

  private final ScalarRule keyRule;
  private final ValueRule valueRule;
  private final JsonItems items = new JsonItems();
  private final MapKeys keys = new MapKeys();
  private final long[] quickHashes = new long[FEW_KEYS];

  MapRule(ScalarRule keyRule, ValueRule valueRule) {
    super(/* wantsObject= */ true);
    this.keyRule = keyRule;
    this.valueRule = valueRule;
  }

  @Override
  boolean looksHarmless(JsonValue value) {
    return takesAnyEntry();
  }

  private boolean takesAnyEntry() {
    return keyRule instanceof StringRule && valueRule instanceof StringRule;
  }

  @Override
  void writeItems(JsonValue value, ValueWriter out) throws UnfitValueException {
    items.read(value);
    int entries = items.size() / 2;
    if (keyRule instanceof StringRule && entries <= FEW_KEYS && keysDiffer(entries)) {
      writeAll(entries, out);
    } else {
      writeLastOfEach(entries, out);
    }
  }

  /** A quick test that all keys differ. False means only that they may not. */
  private boolean keysDiffer(int entries) {
    for (int i = 0; i < entries; i++) {
      long quickHash = items.quickHash(2 * i);
      boolean unclear = quickHash == JsonItems.NO_HASH;
      for (int earlier = 0; earlier < i; earlier++) {
        unclear |= quickHashes[earlier] == quickHash;
      }
      if (unclear) {
        return false;
      }
      quickHashes[i] = quickHash;
    }
    return true;
  }

  private void writeAll(int entries, ValueWriter out) throws UnfitValueException {
    out.begin(Container.MAP, 2 * entries);
    for (int i = 0; i < entries; i++) {
      out.writeString(ScalarRule.textOf(items.get(2 * i)));
      ValueRule.apply(valueRule, items.get(2 * i + 1), out);
    }
    out.end();
  }

  @Override
  void releaseIndex() {
    items.release();
    keys.release();
  }

  @Override
  boolean dropsParts() {
    return !takesAnyEntry();
  }

  @Override
  void copyItems(JsonValue value, Bytes row) throws UnfitValueException {
    items.read(value);
    int entries = items.size() / 2;
    findRepeatedKeys(entries);
    row.put('{');
    for (int i = 0; i < entries; i++) {
      if (!keys.isRepeatedLater(i)) {
        row.put(items.get(2 * i).json());
        row.put(':');
        ValueRule.copyItem(valueRule, items.get(2 * i + 1), row);
        row.put(',');
      }
    }
    JsonText.close('}', row);
  }

  private void findRepeatedKeys(int entries) throws UnfitValueException {
    keys.reset(entries);
    for (int i = 0; i < entries; i++) {
      keyRule.write(ScalarRule.textOf(items.get(2 * i)), true, keys);
    }
  }

  private void writeLastOfEach(int entries, ValueWriter out) throws UnfitValueException {
    findRepeatedKeys(entries);
    out.begin(Container.MAP, 2 * keys.distinct());
    for (int i = 0; i < entries; i++) {
      if (!keys.isRepeatedLater(i)) {
        keyRule.write(items.get(2 * i), out);
        ValueRule.apply(valueRule, items.get(2 * i + 1), out);
      }
    }
    out.end();
  }
}
