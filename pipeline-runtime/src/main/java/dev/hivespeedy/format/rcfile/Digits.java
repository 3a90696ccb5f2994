package dev.hivespeedy.format.rcfile;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.hivespeedy.format.bytes.Bytes;
import java.time.LocalDate;

/** Prints numbers and times as Hive does. */
final class Digits {
  private static final int MAX_LONG_CHARS = 20;
  private static final int SECONDS_PER_DAY = 86_400;

  private Digits() {}

  static void putDecimal(long unscaled, int scale, Bytes out) {
    if (scale == 0) {
      putLong(unscaled, out);
      return;
    }
    long whole = Math.abs(unscaled);
    for (int i = 0; i < scale; i++) {
      whole /= 10;
    }
    if (unscaled < 0) {
      out.put('-');
    }
    putLong(whole, out);
    putField('.', Math.abs(unscaled), scale, out);
  }

  static void putDate(long days, Bytes out) {
    LocalDate date = LocalDate.ofEpochDay(days);
    putLastDigits(date.getYear(), 4, out);
    putField('-', date.getMonthValue(), 2, out);
    putField('-', date.getDayOfMonth(), 2, out);
  }

  static void putTimestamp(long seconds, int nanos, Bytes out) {
    putDate(Math.floorDiv(seconds, SECONDS_PER_DAY), out);
    int secondOfDay = Math.floorMod(seconds, SECONDS_PER_DAY);
    putField(' ', secondOfDay / 3600, 2, out);
    putField(':', secondOfDay / 60 % 60, 2, out);
    putField(':', secondOfDay % 60, 2, out);
    if (nanos > 0) {
      putField('.', nanos, 9, out);
      while (out.array()[out.size() - 1] == '0') {
        out.resize(out.size() - 1);
      }
    }
  }

  private static void putLong(long value, Bytes out) {
    out.resize(NumberOutput.outputLong(value, out.reserve(MAX_LONG_CHARS), out.size()));
  }

  private static void putField(char before, long value, int count, Bytes out) {
    out.put(before);
    putLastDigits(value, count, out);
  }

  private static void putLastDigits(long value, int count, Bytes out) {
    byte[] target = out.reserve(count);
    long rest = value;
    for (int i = count - 1; i >= 0; i--) {
      target[out.size() + i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    out.resize(out.size() + count);
  }
}
