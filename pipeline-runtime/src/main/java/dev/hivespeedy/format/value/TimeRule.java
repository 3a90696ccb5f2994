package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import java.time.ZoneId;

/** Timestamp and date, which is a timestamp's day. */
final class TimeRule extends ScalarRule {
  private final boolean dateOnly;
  private final TimeFormat format;
  private final WallClock clock;
  private final IsoTime iso = new IsoTime();
  private final Numeral numeral = new Numeral();

  private TimeRule(boolean dateOnly, TimeFormat format, ZoneId zone) {
    this.dateOnly = dateOnly;
    this.format = format;
    clock = new WallClock(zone);
  }

  static TimeRule forTimestamp(TimeFormat format, ZoneId zone) {
    return new TimeRule(false, format, zone);
  }

  static TimeRule forDate(TimeFormat format, ZoneId zone) {
    return new TimeRule(true, format, zone);
  }

  @Override
  void write(Slice text, boolean quoted, ScalarWriter out) throws UnfitValueException {
    if (!setClock(text, quoted)) {
      String expected = dateOnly ? "not a date" : "not a timestamp";
      throw new UnfitValueException(
          format instanceof TimeFormat.Iso ? expected : expected + " in the column's format");
    }
    if (dateOnly) {
      out.writeDate(clock.days());
    } else {
      out.writeTimestamp(clock.seconds(), clock.nanos());
    }
  }

  /** Of the last text that has set the clock. */
  long seconds() {
    return clock.seconds();
  }

  /** Returns whether the text is a time. */
  boolean setClock(Slice text, boolean quoted) throws UnfitValueException {
    if (format instanceof PatternFormat pattern) {
      return pattern.read(text, clock) || (!pattern.resemblesIso() && readIso(text));
    }
    if (format instanceof EpochFormat epoch) {
      return readEpoch(epoch, text) || readIso(text);
    }
    // With no format to say otherwise, "20210529" is not a count of milliseconds.
    return (quoted || dateOnly) ? readIso(text) : readEpoch(EpochFormat.MILLIS, text);
  }

  private boolean readIso(Slice text) throws UnfitValueException {
    return dateOnly ? iso.readDate(text, clock) : iso.readTimestamp(text, clock);
  }

  private boolean readEpoch(EpochFormat epoch, Slice text) throws UnfitValueException {
    if (!numeral.parse(text)) {
      return false;
    }
    epoch.read(numeral, text, clock);
    return true;
  }
}
