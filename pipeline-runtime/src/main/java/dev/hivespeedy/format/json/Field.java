package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.BytesCache;
import dev.hivespeedy.format.bytes.Slice;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node in the tree of watched paths, with the value that the last scan found there. */
final class Field {
  private static final int MAX_SPELLINGS = 4096;

  final JsonValue value = new JsonValue();
  final Key beforeFirstKey = new Key(null);

  private final Map<String, Field> childrenByName = new HashMap<>();
  private Field[] children = {};
  private @Nullable BytesCache<Key> spellings;

  /** The field at the end of a path, which is added if it is new. */
  Field descendant(List<String> path) {
    Field field = this;
    for (String name : path) {
      Field parent = field;
      field = parent.childrenByName.computeIfAbsent(fold(name), unused -> parent.newChild());
    }
    return field;
  }

  private Field newChild() {
    Field child = new Field();
    children = Arrays.copyOf(children, children.length + 1);
    children[children.length - 1] = child;
    return child;
  }

  boolean hasChildren() {
    return children.length > 0;
  }

  void forgetDescendants() {
    for (Field child : children) {
      child.value.setMissing();
      if (child.hasChildren()) {
        child.forgetDescendants();
      }
    }
  }

  /** Looks up a key that was not the one guessed, and makes it the next guess. */
  Key keyAfter(Key previous, byte[] json, int from, int to) {
    if (spellings == null) {
      spellings = new BytesCache<>(MAX_SPELLINGS);
    }
    Key key = spellings.get(json, from, to);
    if (key == null) {
      Field child = childNamed(json, from);
      if (!spellings.hasRoomFor(to - from) || spansLines(json, to)) {
        return new Key(child);
      }
      key = new Key(Arrays.copyOfRange(json, from, to), child);
      spellings.put(json, from, to, key);
    }
    previous.next = key;
    return key;
  }

  /** A guess that took in a line break before the colon would hide it from the scanner. */
  private static boolean spansLines(byte[] json, int afterColon) {
    for (int i = afterColon - 1; json[i] != '"'; i--) {
      if (JsonText.isLineBreak(json[i])) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Field childNamed(byte[] json, int quote) {
    JsonValue key = new JsonValue();
    key.set(json, quote, Tokens.restOfString(json, quote + 1), false);
    Slice name = key.text();
    return name == null ? null : childrenByName.get(fold(name.toString()));
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
