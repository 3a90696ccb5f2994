package dev.hivespeedy.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.table.Period;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class CommittedPropertyTest {
  private static final Period DAY = Period.parse("2021-05-29");

  @Test
  void anOlderPeriodIsListedButIsNotTheNewest() {
    String value =
        CommittedProperty.with(
            CommittedProperty.with("someone's", DAY, 2), Period.parse("2021-05-01"), 1);

    assertThat(value)
        .isEqualTo(
            "{'formatVersion':1,'period':'2021-05-29','revision':2,'periods':{'2021-05-01':1,'2021-05-29':2}}"
                .replace('\'', '"'));
    assertThat(CommittedProperty.with(value, DAY, 2)).isEqualTo(value);
  }

  @Test
  void keepsTheNewestHundredWithinWhatAMetastoreStores() {
    String value = null;
    for (int day = 0; day < 365; day++) {
      value =
          CommittedProperty.with(
              value, Period.parse(LocalDate.ofYearDay(2021, day + 1) + "T23"), 99_999);
    }

    assertThat(value)
        .hasSizeLessThan(4000)
        .contains("2021-09-23", "2021-12-31")
        .doesNotContain("2021-09-22");
  }
}
