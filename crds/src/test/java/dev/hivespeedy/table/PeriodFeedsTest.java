package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.Grain;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Los Angeles skipped 02:00 on 2021-03-14, and repeated 01:00 on 2021-11-07. */
class PeriodFeedsTest {
  @ParameterizedTest
  @CsvSource({
    "2021-03-15, 1d, 0s, 2021-03-14 2021-03-15",
    "2021-11-08, 1d, 0s, 2021-11-07 2021-11-08",
    "2021-05-29, 0s, 0s, 2021-05-29",
    "2021-05-29, 25h, 0s, 2021-05-27 2021-05-28 2021-05-29",
    "2021-03-14T03, 2h, 0s, 2021-03-14T01 2021-03-14T03",
    "2021-11-07T02, 1m, 0s, 2021-11-07T01 2021-11-07T02",
    "2021-05-29, 1d, 1h, 2021-05-28 2021-05-29 2021-05-30",
    "2021-05-29T13, 0s, 1h, 2021-05-29T13 2021-05-29T14",
    "2021-05-29T13, 0s, 61m, 2021-05-29T13 2021-05-29T14 2021-05-29T15",
    "2021-03-14T01, 0s, 1h, 2021-03-14T01 2021-03-14T03"
  })
  void aFolderFeedsThePeriodsWithinItsLagAndLead(
      String folder, String maxLag, String maxLead, String fed) {
    Period period = Period.parse(folder);

    assertThat(
            feeds(period.grain(), Durations.parse(maxLag), Durations.parse(maxLead))
                .periodsFedBy(period))
        .map(Period::toString)
        .containsExactly(fed.split(" "));
  }

  @ParameterizedTest
  @CsvSource({"2021-03-13T20, 2021-03-14T09", "2021-11-06T20, 2021-11-07T09"})
  void aPeriodListsJustTheFoldersThatFeedIt(String from, String to) {
    PeriodFeeds hours = feeds(Grain.HOUR, Duration.ofMinutes(150), Duration.ofMinutes(90));
    List<Period> all = hours.calendar().range(Period.parse(from), Period.parse(to)).toList();

    for (Period period : all) {
      for (Period folder : all) {
        assertThat(hours.foldersOf(period).contains(folder))
            .as("%s by %s", period, folder)
            .isEqualTo(hours.periodsFedBy(folder).contains(period));
      }
    }
  }

  private static PeriodFeeds feeds(Grain grain, Duration maxLag, Duration maxLead) {
    return new PeriodFeeds(
        new PeriodCalendar(grain, ZoneId.of("America/Los_Angeles")),
        new EventTime(List.of("ts"), null, maxLag, maxLead),
        Duration.ZERO);
  }
}
