package dev.hivespeedy.operator.status;

import java.util.regex.Pattern;

/** Prepares text from jobs, pods and stores for a status, an event or a log. */
public final class Messages {
  /** The maximum length of an event's message, or of a message in a list. */
  public static final int SHORT = 1_000;

  private static final String GAP = " ... ";
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "\\b(?:AKIA|ASIA)[A-Z0-9]{16}\\b"
              + "|(?<=://)[^/@\\s:]+:[^/@\\s]+(?=@)"
              + "|(?i)(?<=access.?key=|secret.?key=|token=|password=|signature=|credential=)[^\\s&,;]+"
              + "|(?<=<AWSAccessKeyId>)[^<]+");

  private Messages() {}

  /** Hides credentials, and cuts long text in the middle to keep its cause and its remedy. */
  public static String fit(String message, int longest) {
    String text = CREDENTIAL.matcher(message).replaceAll("***");
    if (text.codePointCount(0, text.length()) <= longest) {
      return text;
    }
    int half = (longest - GAP.length()) / 2;
    return text.substring(0, text.offsetByCodePoints(0, half))
        + GAP
        + text.substring(text.offsetByCodePoints(text.length(), -half));
  }
}
