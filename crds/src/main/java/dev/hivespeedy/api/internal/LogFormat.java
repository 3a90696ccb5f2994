package dev.hivespeedy.api.internal;

import java.util.Locale;
import java.util.Map;

/** How the operator, the jobs and the watcher write an event: as one line, with its table. */
public enum LogFormat {
  TEXT,
  JSON;

  /** The environment variable that chooses it. */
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

  /** Log4j's pattern, for a process that serves one table, whose name has been checked. */
  public String patternFor(String table) {
    return pattern(about(table));
  }

  /** Log4j's pattern, for a process that has the table in its logging context, if it has one. */
  public String pattern() {
    return pattern("%notEmpty{" + about("%X{resource.namespace}/%X{resource.name}") + "}");
  }

  private String about(String table) {
    return this == TEXT ? "[" + table + "] " : ",\"table\":\"" + table + "\"";
  }

  /** A key or a partition value may hold a line break, and must not pass for a line of the log. */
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
