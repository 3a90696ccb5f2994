package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.Grain;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitioningTest {
  private static final ZoneId LOS_ANGELES = ZoneId.of("America/Los_Angeles");

  @ParameterizedTest
  @CsvSource({"2021-03-14, 23", "2021-05-29, 24", "2021-11-07, 24"})
  void aDayHasTheHoursThatItsClockShows(String day, int hours) {
    assertThat(new PeriodCalendar(Grain.HOUR, LOS_ANGELES).within(Period.parse(day)))
        .hasSize(hours)
        .allMatch(hour -> hour.day().toString().equals(day));
  }

  @ParameterizedTest
  @CsvSource({
    "yyyy-MM-dd HH, 1",
    "yyyy MM dd HH, 3",
    "yyyyMMddHH, 0",
    "HH yyyy-MM-dd, 0",
    "yyyy-MM ddHH, 0"
  })
  void hoursHaveAFolderForTheirDayIfTheLeadingColumnsNameIt(String patterns, int dayColumns) {
    List<TimeColumn> time =
        Stream.of(patterns.split(" ")).map(pattern -> new TimeColumn("c", pattern)).toList();

    assertThat(
            Partitioning.byTime(new PeriodCalendar(Grain.HOUR, LOS_ANGELES), time)
                .days()
                .map(Partitioning::time)
                .orElse(List.of()))
        .isEqualTo(time.subList(0, dayColumns));
  }

  @ParameterizedTest
  @CsvSource({
    "2021-03-15, 1d, 2021-03-15 2021-03-14",
    "2021-11-08, 1d, 2021-11-08 2021-11-07",
    "2021-05-29, 0s, 2021-05-29",
    "2021-05-29, 25h, 2021-05-29 2021-05-28 2021-05-27",
    "2021-03-14T03, 2h, 2021-03-14T03 2021-03-14T01",
    "2021-11-07T02, 1m, 2021-11-07T02 2021-11-07T01"
  })
  void aFileFeedsThePeriodsWithinItsLagOnTheWallClock(String source, String maxLag, String fed) {
    Period period = Period.parse(source);

    assertThat(byEventTime(period.grain(), Durations.parse(maxLag)).fedBy(period))
        .map(Period::toString)
        .containsExactly(fed.split(" "));
  }

  @ParameterizedTest
  @CsvSource({"2021-03-13T20, 2021-03-14T09", "2021-11-06T20, 2021-11-07T09"})
  void aPeriodListsJustTheFoldersThatFeedIt(String from, String to) {
    Partitioning hours = byEventTime(Grain.HOUR, Duration.ofMinutes(150));
    List<Period> all = hours.calendar().range(Period.parse(from), Period.parse(to)).toList();

    for (Period period : all) {
      for (Period source : all) {
        assertThat(hours.feeders(period).contains(source))
            .as("%s by %s", period, source)
            .isEqualTo(hours.fedBy(source).contains(period));
      }
    }
  }

  private static Partitioning byEventTime(Grain grain, Duration maxLag) {
    return new Partitioning(
        new PeriodCalendar(grain, LOS_ANGELES),
        List.of(),
        List.of(),
        1,
        new EventTime(List.of("ts"), null, maxLag, Duration.ZERO));
  }
}
