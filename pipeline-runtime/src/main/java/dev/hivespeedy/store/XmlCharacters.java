package dev.hivespeedy.store;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Handles keys with characters that XML 1.0, which S3 uses, cannot represent. */
final class XmlCharacters {
  private static final Pattern FORBIDDEN =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]");
  private static final Pattern REFERENCE = Pattern.compile("&#(?:x(\\p{XDigit}{1,4})|(\\d{1,5}));");

  private XmlCharacters() {}

  static boolean canHold(String text) {
    return !FORBIDDEN.matcher(text).find();
  }

  /** Removes those characters from a document, both literal ones and numeric references. */
  static String parsable(String document) {
    return REFERENCE
        .matcher(FORBIDDEN.matcher(document).replaceAll(""))
        .replaceAll(
            found -> canHold(character(found)) ? Matcher.quoteReplacement(found.group()) : "");
  }

  private static String character(MatchResult reference) {
    return Character.toString(
        reference.group(1) != null
            ? Integer.parseInt(reference.group(1), 16)
            : Integer.parseInt(reference.group(2)));
  }
}
