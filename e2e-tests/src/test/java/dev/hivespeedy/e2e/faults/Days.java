package dev.hivespeedy.e2e.faults;

import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** The days of a run. The zone is chosen so that the last of them really ends while it runs. */
record Days(ZoneOffset zone, LocalDate first, int count) {
  static Days endingAt(Instant midnight, int count) {
    long day = Duration.ofDays(1).toSeconds();
    long offset = day / 2 - (midnight.getEpochSecond() + day / 2) % day;
    var zone = ZoneOffset.ofTotalSeconds((int) offset);
    return new Days(zone, LocalDate.ofInstant(midnight, zone).minusDays(count), count);
  }

  List<Integer> all() {
    return IntStream.range(0, count).boxed().toList();
  }

  LocalDate date(int day) {
    return first.plusDays(day);
  }

  Period period(int day) {
    return Period.parse(date(day).toString());
  }

  Instant end(int day) {
    return date(day + 1).atStartOfDay().toInstant(zone);
  }

  /** Of its raw files, and of its table files. */
  String folder(int day) {
    return "dt=" + date(day) + "/";
  }
}
