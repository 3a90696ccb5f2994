package dev.hivespeedy.api.internal;

import java.util.Locale;
import java.util.Map;

/**
 * The log format of the operator, the jobs and the watcher. Each event is one line that names its
 * table.
 */
public enum LogFormat {
  TEXT,
  JSON;

  /** The environment variable that chooses the format. */
  public static final String VARIABLE = "SPEEDY_LOG_FORMAT";

  /** The key, in the logging context, of the period that an event is about. */
  public static final String PERIOD = "period";

  /** The system property from which our Log4j configurations take their pattern. */
  public static final String PATTERN_PROPERTY = "speedy.log.pattern";

  /** Throws {@link IllegalArgumentException}, with the remedy, for an unknown format. */
  public static LogFormat in(Map<String, String> environment) {
    String word = environment.getOrDefault(VARIABLE, "").strip();
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "", "text" -> TEXT;
      case "json" -> JSON;
      default ->
          throw new IllegalArgumentException(
              "%s cannot be '%s'. Give text or json.".formatted(VARIABLE, word));
    };
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns Log4j's pattern for a process that serves one table. The name must be valid, since it
   * is not escaped.
   */
  public String patternFor(String table) {
    return pattern(about(table));
  }

  /**
   * Returns Log4j's pattern for the operator, which keeps the current table in its logging context.
   */
  public String pattern() {
    return pattern("%notEmpty{" + about("%X{resource.namespace}/%X{resource.name}") + "}");
  }

  private String about(String table) {
    return this == TEXT ? "[" + table + "] " : ",\"table\":\"" + table + "\"";
  }

  /**
   * Escapes line breaks in messages, so that a file's name or a partition value cannot forge a log
   * line.
   */
  private String pattern(String about) {
    return switch (this) {
      case TEXT ->
          "%d{ISO8601} %-5level "
              + about
              // Only a library's lines say which class they come from.
              + "%notEmpty{%replace{%logger}{^dev[.]hivespeedy.*|^.*[.]}{}: }"
              + "%encode{%message}{CRLF}%n%throwable";
      case JSON ->
          "{\"time\":\"%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z'}{UTC}\",\"level\":\"%level\""
              + about
              + ("%notEmpty{,\"period\":\"%X{" + PERIOD + "}\"}")
              + ",\"logger\":\"%logger\",\"message\":\"%encode{%message}{JSON}\""
              + "%notEmpty{,\"error\":\"%encode{%throwable}{JSON}\"}}%n";
    };
  }
}
