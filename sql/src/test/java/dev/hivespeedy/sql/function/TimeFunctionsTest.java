package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.Evaluations.assertMistake;
import static dev.hivespeedy.sql.function.Evaluations.assertResult;
import static dev.hivespeedy.sql.function.Evaluations.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.sql.EvaluationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeFunctionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          from_unixtime(1700000000) => string => 2023-11-14 14:13:20
          from_unixtime(1700000000999 / 1000, 'yyyyMMdd HH:ss') => string => 20231114 14:20
          from_unixtime(1700000000, 'EEE, d MMM yy h a XXX') => string => Tue, 14 Nov 23 2 PM -08:00
          from_unixtime(9223372036854775807) => string => null
          unix_timestamp('2023-11-14 14:13:20') => bigint => 1700000000
          unix_timestamp(to_timestamp('2023-11-14T22:13:20.9Z')) => bigint => 1700000000
          unix_timestamp('2023-11-14') => bigint => null
          unix_timestamp('2023-11-05T01:30:00-08:00') => bigint => null
          unix_timestamp('2023-11-05 01:30:00') => bigint => 1699173000
          unix_timestamp('2023-03-12 02:30:00') => bigint => 1678617000
          unix_timestamp('05/nov/2023:01:30:00 -0800', 'dd/MMM/yyyy:HH:mm:ss Z') => bigint => 1699176600
          unix_timestamp('2023-11-05 01:30', 'yyyy-MM-dd hh:mm') => bigint => 1699173000
          unix_timestamp('2023-02-30', 'yyyy-MM-dd') => bigint => null
          unix_timestamp('2023-02-30 24:00', 'yyyy-MM-dd HH:mm') => bigint => null
          unix_timestamp('1969-12-31 24:00', 'yyyy-MM-dd HH:mm') => bigint => 28800
          unix_timestamp('2023-02-03 junk', 'yyyy-MM-dd') => bigint => null
          unix_timestamp('2023-02', 'yyyy-MM') => bigint => null
          to_unix_timestamp(DATE '1970-01-01', 'HH') => bigint => 28800
          date_format('2023-11-14T22:13:20Z', 'yyyy-MM-dd HH') => string => 2023-11-14 14
          date_format('2023-03-12 02:30:00', 'HH:mm') => string => 02:30
          date_format('2023-03-12 02:30:00', 'H:mm XXX') => string => 2:30 -08:00
          date_format('2023-12-31', 'YYYY w MMMM') => string => 2024 1 December
          to_date('2023-11-14T02:13:20Z') => date => 2023-11-14
          to_date('2023-02-30') => date => null
          to_date('14.11.2023', 'dd.MM.yyyy') => date => 2023-11-14
          to_date('2023-11', 'yyyy-MM') => date => 2023-11-01
          to_timestamp('2023-11-14T22:13:20+01:00') => timestamp => 2023-11-14T13:13:20
          to_timestamp('2023-11-14 22:13:20.5', 'yyyy-MM-dd HH:mm:ss[.SSS]') => timestamp => 2023-11-14T22:13:20.500
          to_timestamp('22:13', 'HH:mm') => timestamp => 1970-01-01T22:13
          to_timestamp(1700000000) => timestamp => 2023-11-14T14:13:20
          from_iso8601_timestamp('2020-05-11T11:15:05.055Z') => timestamp => 2020-05-11T04:15:05.055
          from_iso8601_timestamp('20200511T111505,5+0200') => timestamp => 2020-05-11T02:15:05.500
          from_iso8601_timestamp('2020-05-11T11') => timestamp => 2020-05-11T11:00
          from_iso8601_timestamp('2020-W10') => timestamp => 2020-03-02T00:00
          from_iso8601_timestamp('2020-123') => timestamp => 2020-05-02T00:00
          from_iso8601_timestamp('2020-05') => timestamp => 2020-05-01T00:00
          from_iso8601_timestamp('2020-02-30') => timestamp => null
          from_iso8601_timestamp(NULL) => timestamp => null
          timestamp_seconds(1700000000.25) => timestamp => 2023-11-14T14:13:20.250
          timestamp_seconds(1700000000000) => timestamp => null
          timestamp_seconds(-1.5000000009) => timestamp => 1969-12-31T15:59:58.500
          timestamp_millis(-1) => timestamp => 1969-12-31T15:59:59.999
          timestamp_millis(9223372036854775807) => timestamp => null
          timestamp_micros(1700000000000001) => timestamp => 2023-11-14T14:13:20.000001
          to_epoch_milli(TIMESTAMP '1970-01-01 00:00:01.5') => bigint => 1500
          from_utc_timestamp('2023-11-14 22:13:20', 'Asia/Tokyo') => timestamp => 2023-11-15T07:13:20
          from_utc_timestamp('2023-11-14T22:13:20Z', 'Asia/Tokyo') => timestamp => 2023-11-15T07:13:20
          from_utc_timestamp(1700000000000, 'PST') => timestamp => 2023-11-14T14:13:20
          from_utc_timestamp(1700000000.5, '+01:00') => timestamp => 2023-11-14T23:13:20.500
          from_utc_timestamp('9999-12-31 23:00:00', 'Asia/Tokyo') => timestamp => null
          to_utc_timestamp(TIMESTAMP '2023-10-29 02:30:00', 'Europe/Berlin') => timestamp => 2023-10-29T00:30
          to_utc_timestamp('2023-03-26 02:30:00', 'Europe/Berlin') => timestamp => 2023-03-26T01:30
          array(year('2023-11-14'), quarter('2023-11-14'), month('2023-11-14'), day('2023-11-14')) => array<int> => [2023, 4, 11, 14]
          array(hour('2023-11-14T22:13:20Z'), minute('2023-11-14 22:13:20'), second('2023-11-14 22:13:20')) => array<int> => [14, 13, 20]
          extract(week FROM DATE '2021-01-03') => int => 53
          extract(dow FROM DATE '2021-01-03') => int => 1
          date_add('2024-02-28 10:00:00', 2) => date => 2024-03-01
          date_sub('2024-03-01', 1) => date => 2024-02-29
          date_sub('2024-03-01', -9223372036854775807 - 1) => date => null
          datediff('2024-03-11 00:00:00', '2024-03-09 23:59:59') => int => 2
          add_months('2023-02-28', 1) => string => 2023-03-31
          add_months('2024-01-30 10:00:00', 1, 'dd.MM. HH') => string => 29.02. 10
          add_months('2024-01-30', 2147483647) => string => null
          months_between('1997-02-28 10:30:00', '1996-10-30') => double => 3.94959677
          months_between('2024-02-29', '2024-03-31 10:00:00') => double => -1.0
          last_day('2024-02-03') => string => 2024-02-29
          next_day('2024-01-01', 'mo') => string => 2024-01-08
          trunc('2024-05-31', 'Q') => string => 2024-04-01
          trunc('2024-05-31', 'month') => string => 2024-05-01
          date_trunc('week', '2024-03-10 12:00:00') => timestamp => 2024-03-04T00:00
          date_trunc('MILLISECOND', '2024-03-10 12:00:00.123456') => timestamp => 2024-03-10T12:00:00.123
          floor(TIMESTAMP '1969-03-10 12:34:56' TO hour) => timestamp => 1969-03-10T12:00
          datetime_legacy_hybrid_calendar(DATE '0601-03-07') => date => 0601-03-04
          """)
  void givesTheTypeAndTheValue(String text, String type, String value) {
    assertResult(text, type, value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          from_unixtime(1, 'yyyy-MM-ddTHH') => Put letters that stand for themselves in single quotes
          date_format(x, '%Y-%m-%d') => write yyyy-MM-dd HH:mm:ss for
          unix_timestamp(x, 'yyyy-jj') => the pattern of unix_timestamp is not valid
          to_timestamp(x, 'YYYY-MM-dd') => the year is yyyy
          unix_timestamp() => does not take 0 arguments
          from_utc_timestamp(x, 'Europe/Berlim') => the zone of from_utc_timestamp is not valid
          date_trunc('hours', x) => write one of YEAR, QUARTER
          trunc(x, 'HOUR') => the unit of trunc is not valid
          next_day(x, 'M') => write a day of the week
          hour(1700000000) => does not take int as argument 1
          """)
  void namesAMistakeWhenItCompiles(String text, String message) {
    assertMistake(text, message);
  }

  @Test
  void aBadZoneOrPatternFromARowIsRejectedWithoutItsText() {
    assertThatThrownBy(() -> evaluate("from_utc_timestamp(0, x)", "string", "secret"))
        .isInstanceOf(EvaluationException.class)
        .hasMessage("the zone of from_utc_timestamp is not valid");
    assertThatThrownBy(() -> evaluate("from_unixtime(0, x)", "string", "secret"))
        .isInstanceOf(EvaluationException.class)
        .hasMessage("the pattern of from_unixtime is not valid");
  }

  @Test
  void aBadUnitDayOrPatternFromARowIsNullWhereItIsInHive() {
    assertThat(evaluate("trunc('2024-01-01', x)", "string", "secret")).isNull();
    assertThat(evaluate("next_day('2024-01-01', x)", "string", "secret")).isNull();
    assertThat(evaluate("unix_timestamp('2024-01-01', x)", "string", "secret")).isNull();
  }

  @Test
  void aCostlyPatternFromARowIsCounted() {
    assertThatThrownBy(() -> evaluate("unix_timestamp('PST', x)", "string", "z ".repeat(100)))
        .hasMessageContaining("too many steps");
  }
}
