package dev.hivespeedy.table;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.hivespeedy.api.Grain;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** One day or hour on the table's wall clock: the unit that gets a {@code _SUCCESS}. */
public record Period(Grain grain, LocalDateTime start) implements Comparable<Period> {

  /** Reads {@code 2021-05-29} or {@code 2021-05-29T13}. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Period parse(String text) {
    return text.contains("T")
        ? new Period(Grain.HOUR, LocalDateTime.parse(text + ":00"))
        : new Period(Grain.DAY, LocalDate.parse(text).atStartOfDay());
  }

  /**
   * Returns the end as a wall-clock time. When clocks change, that time may be skipped or occur
   * twice.
   */
  public LocalDateTime end() {
    return start.plus(1, grain.unit());
  }

  /** Returns the day that contains this period. */
  public Period day() {
    return new Period(Grain.DAY, start.toLocalDate().atStartOfDay());
  }

  @Override
  public int compareTo(Period other) {
    return start.compareTo(other.start);
  }

  @JsonValue
  @Override
  public String toString() {
    String day = start.toLocalDate().toString();
    return grain == Grain.DAY ? day : day + (start.getHour() < 10 ? "T0" : "T") + start.getHour();
  }
}
