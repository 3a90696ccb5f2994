package dev.hivespeedy.sql.pattern;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DigitLayoutTest {
  private static final long FIRST_SECOND = -62_135_596_800L;
  private static final long END_SECOND = 253_402_300_800L;

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(strings = {"uuuu-MM-dd HH:mm:ss", "yyyyMMddHH", "HH", "MM/yyyy", "'dt'=yyyy_SSS"})
  void writesWhatTheJdkWrites(String pattern) {
    DigitLayout layout = requireNonNull(DigitLayout.of(pattern));
    DateTimeFormatter jdk = DateTimeFormatter.ofPattern(pattern, Locale.US);
    for (int i = 0; i < 1000; i++) {
      LocalDateTime time = anyTime();
      assertThat(layout.format(time)).isEqualTo(jdk.format(time));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", "yyyyMMddHHmmssSSS", "dd.MM.uuuu", "HH yyyyMMdd"})
  void readsWhatTheJdkReadsAndNothingElse(String pattern) {
    DigitLayout layout = requireNonNull(DigitLayout.of(pattern));
    DateTimeFormatter jdk = DateTimeFormatter.ofPattern(pattern, Locale.US);
    for (int i = 0; i < 1000; i++) {
      StringBuilder text = new StringBuilder(jdk.format(anyTime()));
      assertThat(layout.parse(text.toString())).isEqualTo(timeOf(jdk.parse(text)));

      text.setCharAt(random.nextInt(text.length()), "0123456789-+ x".charAt(random.nextInt(14)));
      LocalDateTime read = layout.parse(text.toString());
      if (read != null) {
        assertThat(jdk.format(read)).isEqualTo(text.toString());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"yy", "yyyy-M-d", "yyyy[-MM]", "HH''mm", "'o''c'HH", "HH HH", "yyyy0"})
  void leavesOtherPatternsToTheJdk(String pattern) {
    assertThat(DigitLayout.of(pattern)).isNull();
  }

  private LocalDateTime anyTime() {
    return LocalDateTime.ofEpochSecond(
        random.nextLong(FIRST_SECOND, END_SECOND), random.nextInt(1_000_000_000), ZoneOffset.UTC);
  }

  private static LocalDateTime timeOf(TemporalAccessor parsed) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    return LocalDate.from(parsed).atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT));
  }
}
