package dev.hivespeedy.sql.function;

import dev.hivespeedy.sql.type.Times;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A unit to whose start a time can be cut back. A week starts on Monday. */
enum CalendarUnit {
  YEAR,
  QUARTER,
  MONTH,
  WEEK,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  MILLISECOND,
  MICROSECOND;

  /**
   * Finds a unit by its name or its abbreviation, in any letter case.
   *
   * @throws IllegalArgumentException with the names that there are
   */
  static CalendarUnit named(String name, CalendarUnit smallest) {
    String upper = LetterCase.upper(name);
    EnumSet<CalendarUnit> units = EnumSet.range(YEAR, smallest);
    for (CalendarUnit unit : units) {
      if (unit.name().equals(upper) || unit.abbreviations().contains(upper)) {
        return unit;
      }
    }
    throw new IllegalArgumentException(
        "write one of " + String.join(", ", units.stream().map(Enum::name).toList()));
  }

  private List<String> abbreviations() {
    return switch (this) {
      case YEAR -> List.of("YYYY", "YY");
      case QUARTER -> List.of("Q");
      case MONTH -> List.of("MON", "MM");
      case DAY -> List.of("DD");
      default -> List.of();
    };
  }

  /** Gives null for a week that starts before the year 0. */
  @Nullable LocalDateTime start(LocalDateTime time) {
    LocalDate date = time.toLocalDate();
    return switch (this) {
      case YEAR -> date.withDayOfYear(1).atStartOfDay();
      case QUARTER -> date.with(IsoFields.DAY_OF_QUARTER, 1).atStartOfDay();
      case MONTH -> date.withDayOfMonth(1).atStartOfDay();
      case WEEK -> Times.inRange(date.with(DayOfWeek.MONDAY).atStartOfDay());
      case DAY -> date.atStartOfDay();
      case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
      case MINUTE -> time.truncatedTo(ChronoUnit.MINUTES);
      case SECOND -> time.truncatedTo(ChronoUnit.SECONDS);
      case MILLISECOND -> time.truncatedTo(ChronoUnit.MILLIS);
      case MICROSECOND -> time.truncatedTo(ChronoUnit.MICROS);
    };
  }
}
