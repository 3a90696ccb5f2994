package dev.hivespeedy.pipeline;

import dev.hivespeedy.api.internal.LogFormat;
import dev.hivespeedy.table.Period;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logs events with the period that they are about, which JSON logs show as a field. */
public record PeriodLogger(Logger logger) {
  public static PeriodLogger of(Class<?> source) {
    return new PeriodLogger(LoggerFactory.getLogger(source));
  }

  public void info(Period period, String format, @Nullable Object... arguments) {
    try (var unused = MDC.putCloseable(LogFormat.PERIOD, period.toString())) {
      logger.info(format, arguments);
    }
  }

  public void warn(Period period, String format, @Nullable Object... arguments) {
    try (var unused = MDC.putCloseable(LogFormat.PERIOD, period.toString())) {
      logger.warn(format, arguments);
    }
  }
}
