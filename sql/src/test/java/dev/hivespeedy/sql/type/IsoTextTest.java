package dev.hivespeedy.sql.type;

import static java.time.format.DateTimeFormatter.ISO_DATE_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IsoTextTest {
  private static final List<String> OFFSETS = List.of("", "Z", "+05:30", "-00:45");

  @Test
  void readsWhatTheJdkReadsAndNothingElse() {
    Random random = new Random(1);
    for (int i = 0; i < 4000; i++) {
      int nanos = random.nextInt(1_000_000_000);
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(
              random.nextLong(-62_167_219_200L, 253_402_300_800L),
              nanos - nanos % (int) Math.pow(10, random.nextInt(10)),
              ZoneOffset.UTC);
      String text = ISO_DATE_TIME.format(time) + OFFSETS.get(i % OFFSETS.size());
      assertThat(IsoText.time(text)).isEqualTo(readByJdk(text));
      assertThat(IsoText.time(text.replace('T', ' '))).isEqualTo(readByJdk(text));
      assertThat(IsoText.date(text)).isEqualTo(time.toLocalDate());

      StringBuilder damaged = new StringBuilder(text);
      damaged.setCharAt(
          random.nextInt(text.length()), "0123456789-+:.xZ".charAt(random.nextInt(16)));
      WrittenTime read = IsoText.time(damaged.toString());
      if (read != null) {
        assertThat(read).isEqualTo(readByJdk(damaged.toString()));
      }
      LocalDate date = IsoText.date(damaged.toString());
      if (date != null) {
        assertThat(damaged).startsWith(date + "T");
      }
    }
  }

  private static WrittenTime readByJdk(String text) {
    TemporalAccessor parsed = ISO_DATE_TIME.parse(text);
    return new WrittenTime(LocalDateTime.from(parsed), parsed.query(TemporalQueries.offset()));
  }
}
