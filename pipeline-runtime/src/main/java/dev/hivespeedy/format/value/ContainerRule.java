package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.EmbeddedJson;
import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.json.WatchedPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rule of an array, a map or a struct. Each also takes a string that holds its JSON, and an
 * empty value of the other shape, since PHP and Lua cannot tell {@code []} from {@code {}}.
 */
abstract class ContainerRule extends ValueRule {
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

  @Override
  final void write(JsonValue value, ValueWriter out) throws UnfitValueException {
    if (fits(value)) {
      writeItems(value, out);
    } else if (value.isString()) {
      writeString(value, out);
    } else {
      throw value.isInMalformedJson() ? UnfitValueException.withoutText(value) : wrongShape("");
    }
  }

  private void writeString(JsonValue string, ValueWriter out) throws UnfitValueException {
    if (string.isEmptyString()) {
      out.writeNull();
      return;
    }
    if (embedded == null) {
      embedded = new EmbeddedJson();
    }
    JsonValue value = embedded.parse(string);
    if (value != null && value.isNull()) {
      out.writeNull();
    } else if (value != null && fits(value)) {
      writeItems(value, out);
    } else {
      throw wrongShape(", nor a string that holds one");
    }
  }

  private boolean fits(JsonValue value) {
    return (wantsObject ? value.isObject() : value.isArray()) || value.isEmptyContainer();
  }

  private UnfitValueException wrongShape(String more) {
    return new UnfitValueException((wantsObject ? "not an object" : "not an array") + more);
  }
}
