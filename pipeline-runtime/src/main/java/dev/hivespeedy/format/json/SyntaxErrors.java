package dev.hivespeedy.format.json;

import java.util.Arrays;

/** Says what the grammar expected where a {@link JsonScanner} stopped. It quotes no input. */
public final class SyntaxErrors {
  private SyntaxErrors() {}

  /** For text that is well-formed from {@code from} up to {@code fault}, but not a whole value. */
  public static String expectedAt(byte[] json, int from, int fault) {
    var brackets = new Brackets();
    boolean lastStringIsKey = false;
    int token = from;
    for (int i = from; i < fault; i++) {
      if (!brackets.inString() && !JsonText.isBlank(json[i])) {
        boolean beginsValue = brackets.wantsValue();
        lastStringIsKey = json[i] == '"' && !beginsValue;
        token = beginsValue || json[i] == '"' ? i : token;
      }
      brackets.take(json[i]);
    }
    if (brackets.inString()) {
      return endsInEscape(json, token, fault)
          ? "a valid escape after the backslash"
          : "a closing quote, or an escape for a control character";
    }
    if (brackets.wantsValue()) {
      return "a value";
    }
    if (brackets.last() == '{' || brackets.last() == ',') {
      return "a key in double quotes";
    }
    if (lastStringIsKey) {
      return "a colon after the key";
    }
    if ("\"}]".indexOf(brackets.last()) < 0 && !isWholeToken(json, token, fault)) {
      return "a number, true, false, null or a string in double quotes";
    }
    return brackets.inArray() ? "a comma or ]" : "a comma or }";
  }

  private static boolean endsInEscape(byte[] json, int quote, int fault) {
    int i = quote + 1;
    while (i < fault) {
      if (json[i] != '\\') {
        i++;
      } else {
        i += i + 1 < fault && json[i + 1] == 'u' ? 6 : 2;
      }
    }
    return i > fault;
  }

  private static boolean isWholeToken(byte[] json, int token, int fault) {
    byte[] alone = Arrays.copyOfRange(json, token, fault + 1);
    alone[fault - token] = 0;
    return Tokens.bareValue(alone, 0) >= 0;
  }
}
