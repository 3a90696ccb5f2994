package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.Grain;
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
}
