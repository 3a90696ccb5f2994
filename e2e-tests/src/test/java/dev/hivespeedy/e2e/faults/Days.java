package dev.hivespeedy.e2e.faults;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The periods of a run, which are called days even if they are hours. The zone is chosen so that
 * the last of them really ends while it runs.
 */
record Days(ZoneOffset zone, Period first, int count) {
  static Days endingAt(Instant midnight, int count, Grain grain) {
    long day = Duration.ofDays(1).toSeconds();
    long offset = day / 2 - (midnight.getEpochSecond() + day / 2) % day;
    var zone = ZoneOffset.ofTotalSeconds((int) offset);
    return new Days(
        zone,
        new Period(
            grain, LocalDate.ofInstant(midnight, zone).atStartOfDay().minus(count, grain.unit())),
        count);
  }

  List<Integer> all() {
    return IntStream.range(0, count).boxed().toList();
  }

  Period period(int day) {
    return new Period(first.grain(), first.start().plus(day, first.grain().unit()));
  }

  Instant end(int day) {
    return period(day).end().toInstant(zone);
  }

  /** Of its raw files, and of its table files. */
  String folder(int day) {
    return "dt=" + period(day).toString().replace("T", "/hour=") + "/";
  }
}
