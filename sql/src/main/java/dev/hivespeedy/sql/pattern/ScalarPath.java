package dev.hivespeedy.sql.pattern;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A path of json_extract_scalar. As in Athena, each step is a key or an index, however it is
 * written, and the text is read only as far as the first value that the path finds.
 */
public final class ScalarPath {
  private static final Pattern STEP =
      Pattern.compile(
          "[.\\[](?<key>(?<=\\.)[^.\\[*]++|\\w++(?=]))]?|" + JsonPath.QUOTED_KEY, Pattern.DOTALL);

  /** A key, which is also an index if it is a number. */
  private record Step(String key, int index) {}

  private final List<Step> steps = new ArrayList<>();

  /**
   * Reads a path.
   *
   * @throws IllegalArgumentException if it is none
   */
  public ScalarPath(String path) {
    Matcher step = STEP.matcher(path);
    int at = 1;
    while (at < path.length() && step.region(at, path.length()).lookingAt()) {
      String key = JsonPath.keyOf(step);
      steps.add(new Step(key, NumberUtils.toInt(key, -1)));
      at = step.end();
    }
    if (!path.startsWith("$") || at < path.length()) {
      throw new IllegalArgumentException(JsonPath.ADVICE);
    }
  }

  /** Gives a string's content, or a number or a boolean as it is written, and otherwise null. */
  public @Nullable String select(JsonParser json) throws IOException {
    json.nextToken();
    for (Step step : steps) {
      boolean found =
          json.isExpectedStartObjectToken()
              ? goToKey(json, step.key())
              : json.isExpectedStartArrayToken() && goToIndex(json, step.index());
      if (!found) {
        return null;
      }
    }
    JsonToken token = json.currentToken();
    return token == null || token == JsonToken.VALUE_NULL || !token.isScalarValue()
        ? null
        : json.getText();
  }

  private static boolean goToKey(JsonParser json, String key) throws IOException {
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      if (name.equals(key)) {
        return true;
      }
      json.skipChildren();
    }
    return false;
  }

  private static boolean goToIndex(JsonParser json, int index) throws IOException {
    for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
      if (i == index) {
        return true;
      }
      json.skipChildren();
    }
    return false;
  }
}
