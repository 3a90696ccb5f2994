package dev.hivespeedy.table;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.api.internal.Syntax;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parsers of single fields. Each throws {@link IllegalArgumentException} with the remedy. */
final class FieldParsers {
  private static final Pattern KEY = Pattern.compile(Syntax.KEY);
  private static final int MOST_KEYS = 32;
  private static final int LONGEST_EXPRESSION = 100_000;
  private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
  private static final String OBJECT_NAME = "(?=.{1,253}$)" + LABEL + "(\\." + LABEL + ")*";

  private FieldParsers() {}

  static ZoneId zone(String text) {
    try {
      return ZoneId.of(text);
    } catch (DateTimeException e) {
      String remedy =
          MessageText.nearest(text, ZoneId.getAvailableZoneIds())
              .filter(name -> name.contains("/") || name.equalsIgnoreCase(text))
              .map(name -> "did you mean " + name + "?")
              .orElse("write a name such as UTC or Asia/Tokyo");
      throw new IllegalArgumentException(
          MessageText.quote(text) + " is not a time zone; " + remedy, e);
    }
  }

  static Period period(String text, Grain grain) {
    String remedy =
        grain == Grain.DAY ? "write a day, as in 2021-05-29" : "write an hour, as in 2021-05-29T13";
    Period period;
    try {
      period = Period.parse(matching(text, Syntax.PERIOD, "a period", remedy));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          MessageText.quote(text) + " is not on the calendar; " + remedy, e);
    }
    if (period.grain() != grain) {
      throw new IllegalArgumentException("the table's period is " + grain.label() + "; " + remedy);
    }
    return period;
  }

  /** Splits a path such as {@code attributes."http.method"} into its keys. */
  static List<String> keys(String text) {
    List<String> keys = new ArrayList<>();
    Matcher key = KEY.matcher(text);
    int at = 0;
    while (keys.size() < MOST_KEYS && key.region(at, text.length()).lookingAt()) {
      keys.add(key.group(1) != null ? key.group(1) : key.group(2));
      if (key.end() == text.length()) {
        return List.copyOf(keys);
      }
      if (text.charAt(key.end()) != '.') {
        break;
      }
      at = key.end() + 1;
    }
    throw new IllegalArgumentException(
        "%s is not a path; join up to %d keys with dots, and put a key that holds a dot in double"
                .formatted(MessageText.quote(text), MOST_KEYS)
            + " quotes, as in attributes.\"http.method\"");
  }

  /** Checks only an expression's length. The module {@code sql} checks the rest. */
  static String expression(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException(
          "is empty; remove it, or write an expression, in quotes if it begins with !");
    }
    return atMost(LONGEST_EXPRESSION, text, "move a part of it into a function of your own");
  }

  /** Reads a name that expressions use. */
  static String sqlName(String text) {
    return matching(text, Syntax.COLUMN_NAME, "a name", "use up to 128 letters, digits and _");
  }

  static String atMost(int characters, String text, String remedy) {
    if (text.codePointCount(0, text.length()) > characters) {
      throw new IllegalArgumentException("is longer than " + characters + " characters; " + remedy);
    }
    return text;
  }

  static URI endpoint(String text) {
    Credentials.requireNoneInAddress(text);
    String message = " is not an endpoint; write a URL such as http://minio:9000";
    URI uri;
    try {
      uri = new URI(text);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(MessageText.quote(text) + message, e);
    }
    if (uri.getHost() == null || !text.matches("https?://.*")) {
      throw new IllegalArgumentException(MessageText.quote(text) + message);
    }
    return uri;
  }

  static String region(String text) {
    return matching(text, "[A-Za-z0-9_-]{1,64}", "a region", "write one such as us-east-1");
  }

  static boolean isObjectName(String text) {
    return text.matches(OBJECT_NAME);
  }

  static String objectName(String text) {
    return matching(
        text,
        OBJECT_NAME,
        "a Kubernetes name",
        "use up to 253 lower-case letters, digits, - and ., with a letter or digit at each end");
  }

  static String namespace(String text) {
    return matching(
        text,
        "(?=.{1,63}$)" + LABEL,
        "a namespace",
        "use up to 63 lower-case letters, digits and -, with a letter or digit at each end");
  }

  static String matching(String text, String regex, String what, String remedy) {
    if (!text.matches(regex)) {
      throw new IllegalArgumentException(
          MessageText.quote(text) + " is not " + what + "; " + remedy);
    }
    return text;
  }
}
