package dev.hivespeedy.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.json.EmbeddedJson;
import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.json.WatchedPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rule of an array, a map or a struct. Each also takes a string that holds its JSON, and an
 * empty value of the other shape, since PHP and Lua cannot tell {@code []} from {@code {}}.
 */
abstract class ContainerRule extends ValueRule {
  private static final byte[] NULL = "null".getBytes(US_ASCII);

  /** An index of items takes several times their JSON, so that of a larger value is not kept. */
  private static final int LARGE_VALUE_BYTES = 16 << 10;

  private final boolean wantsObject;

  private @Nullable EmbeddedJson embedded;

  ContainerRule(boolean wantsObject) {
    this.wantsObject = wantsObject;
  }

  /** Writes a value that has this rule's shape, or is an empty array or object. */
  abstract void writeItems(JsonValue value, ValueWriter out) throws UnfitValueException;

  @Override
  final WatchedPath watch(JsonScanner scanner, List<String> keys) {
    return wantsObject ? scanner.watchObject(keys) : scanner.watch(keys);
  }

  /** Appends such a value to a staged row, without the parts that its type drops. */
  abstract void copyItems(JsonValue value, Bytes row) throws UnfitValueException;

  /** Frees what the rule holds for the items of the last value. */
  void releaseIndex() {}

  @Override
  final void write(JsonValue value, ValueWriter out) throws UnfitValueException {
    JsonValue container = containerIn(value);
    if (container == null) {
      out.writeNull();
      return;
    }
    try {
      writeItems(container, out);
    } finally {
      releaseIndexIfLarge(container);
    }
  }

  @Override
  final void copy(JsonValue value, Bytes row) throws UnfitValueException {
    JsonValue container = containerIn(value);
    if (container == null) {
      row.put(NULL);
    } else if (dropsParts()) {
      try {
        copyItems(container, row);
      } finally {
        releaseIndexIfLarge(container);
      }

    } else {
      check(container);
      Slice json = container.json();
      JsonText.compact(json.array(), json.from(), json.to(), row);
    }
  }

  private void releaseIndexIfLarge(JsonValue container) {
    if (container.json().length() > LARGE_VALUE_BYTES) {
      releaseIndex();
    }
  }

  /** The array or object that the value is, or that its string holds. Null stands for NULL. */
  private @Nullable JsonValue containerIn(JsonValue value) throws UnfitValueException {
    if (fits(value)) {
      return value;
    }
    if (!value.isString()) {
      throw value.isInMalformedJson() ? UnfitValueException.withoutText(value) : wrongShape("");
    }
    if (value.isEmptyString()) {
      return null;
    }
    if (embedded == null) {
      embedded = new EmbeddedJson();
    }
    JsonValue content = embedded.parse(value);
    if (content == null || !(content.isNull() || fits(content))) {
      throw wrongShape(", nor a string that holds one");
    }
    return content.isNull() ? null : content;
  }

  final boolean fits(JsonValue value) {
    return (wantsObject ? value.isObject() : value.isArray()) || value.isEmptyContainer();
  }

  private UnfitValueException wrongShape(String more) {
    return new UnfitValueException((wantsObject ? "not an object" : "not an array") + more);
  }
}
