package dev.hivespeedy.simulation;

import dev.hivespeedy.simulation.Bucket.Item;
import dev.hivespeedy.table.Period;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks P1, P3 and P4 at every change to the bucket. */
final class Oracle {
  private static final Pattern PERIOD = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  private final World world;
  private final Map<String, PeriodOracle> periods = new TreeMap<>();

  Oracle(World world) {
    this.world = world;
  }

  PeriodOracle of(Period period) {
    return periods.computeIfAbsent(period.toString(), unused -> new PeriodOracle(world, period));
  }

  void timePassed() {
    periods.values().forEach(PeriodOracle::timePassed);
  }

  /** {@code by} is null for a change that the pipeline did not make. */
  void changed(String key, Item before, Item after, Actor by) {
    if (by != null && !key.startsWith(World.TABLE)) {
      throw new AssertionError("P4: " + by + " changed " + key);
    }
    if (by != null && key.startsWith(World.LEDGER) && before != null && after != null) {
      throw new AssertionError(by + " rewrote the record " + key);
    }
    if (key.startsWith(World.STAGING)) {
      return;
    }
    Matcher name = PERIOD.matcher(key);
    if (!name.find()) {
      return;
    }
    PeriodOracle period =
        periods.containsKey(name.group())
            ? periods.get(name.group())
            : of(Period.parse(name.group()));
    if (key.startsWith(RawLogs.ROOT)) {
      period.rawFileChanged(key.substring(RawLogs.ROOT.length()), after == null);
    } else if (key.startsWith(World.LEDGER) && after != null && by != null) {
      period.recorded(key, after.bytes());
    } else if (key.startsWith(World.TABLE + "dt=")) {
      period.folderChanged(key, after, by);
    }
  }
}
