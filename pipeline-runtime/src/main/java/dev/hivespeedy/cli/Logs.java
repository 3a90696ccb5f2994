package dev.hivespeedy.cli;

import dev.hivespeedy.api.internal.LogFormat;
import dev.hivespeedy.table.Table;
import org.apache.logging.log4j.core.config.Configurator;

/** Sets up the command's log, which goes to standard error. */
final class Logs {
  private Logs() {}

  /** Throws {@link IllegalArgumentException} if the environment asks for an unknown format. */
  static void start() {
    System.getProperties().putIfAbsent("log4j2.configurationFile", "speedy-log4j2.properties");
    System.setProperty(LogFormat.PATTERN_PROPERTY, format().pattern());
  }

  /** Adds the table's name to every later log line. */
  static void about(Table table) {
    String pattern = format().patternFor(table.pipeline().toString());
    System.setProperty(LogFormat.PATTERN_PROPERTY, pattern);
    Configurator.reconfigure();
  }

  static LogFormat format() {
    return LogFormat.in(System.getenv());
  }
}
