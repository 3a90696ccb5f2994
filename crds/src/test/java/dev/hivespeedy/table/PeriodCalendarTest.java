package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.Grain;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodCalendarTest {
  private static final Duration TICK = Duration.ofMinutes(1);

  @ParameterizedTest
  @CsvSource({
    "America/New_York, 2021-03-14, 23",
    "America/New_York, 2021-11-07, 25",
    "America/New_York, 2021-11-07T01, 2",
    "America/New_York, 2021-03-14T02, 0",
    "Pacific/Apia, 2011-12-30, 0"
  })
  void aPeriodLastsAsLongAsTheClockShowsIt(ZoneId zone, String text, int hours) {
    Period period = Period.parse(text);
    PeriodCalendar calendar = new PeriodCalendar(period.grain(), zone);
    assertThat(Duration.between(calendar.start(period), calendar.end(period))).hasHours(hours);
    assertThat(calendar.range(period, period)).hasSize(hours == 0 ? 0 : 1);
  }

  /** These zones change at midnight, by half an hour, by two hours, and at a quarter to. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "America/New_York",
        "America/Havana",
        "America/Santiago",
        "Australia/Lord_Howe",
        "Antarctica/Troll",
        "Pacific/Chatham"
      })
  void agreesWithWatchingTheClock(ZoneId zone) {
    ZoneOffsetTransition first =
        zone.getRules().nextTransition(Instant.parse("2021-01-01T00:00:00Z"));
    ZoneOffsetTransition second = zone.getRules().nextTransition(first.getInstant());
    for (Grain grain : Grain.values()) {
      watch(new PeriodCalendar(grain, zone), first.getInstant());
      watch(new PeriodCalendar(grain, zone), second.getInstant());
    }
  }

  private static void watch(PeriodCalendar calendar, Instant change) {
    SortedMap<Period, Instant> starts = new TreeMap<>();
    SortedMap<Period, Instant> ends = new TreeMap<>();
    Instant until = change.plus(Duration.ofDays(3));
    for (Instant now = change.minus(Duration.ofDays(3));
        now.isBefore(until);
        now = now.plus(TICK)) {
      starts.putIfAbsent(calendar.periodAt(now), now);
      ends.put(calendar.periodAt(now), now.plus(TICK));
    }
    List<Period> seen = List.copyOf(starts.keySet());
    assertThat(calendar.range(starts.firstKey(), starts.lastKey())).isEqualTo(seen);
    for (int i = 1; i < seen.size() - 1; i++) {
      Period period = seen.get(i);
      assertThat(calendar.start(period)).as("start of %s", period).isEqualTo(starts.get(period));
      assertThat(calendar.end(period)).as("end of %s", period).isEqualTo(ends.get(period));
      assertThat(calendar.previous(period)).isEqualTo(seen.get(i - 1));
    }
  }

  @Test
  void periodsReadAsTheyPrint() {
    for (String text : List.of("2021-05-29", "2021-05-29T00", "2021-05-29T09", "2021-05-29T23")) {
      assertThat(Period.parse(text)).hasToString(text);
    }
  }
}
