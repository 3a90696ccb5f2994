package dev.hivespeedy.simulation;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.simulation.Bucket.Item;
import dev.hivespeedy.table.Period;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks P1, P3 and P4 at every change to the bucket. */
final class Oracle {
  private static final Pattern PERIOD = Pattern.compile("\\d{4}-\\d\\d-\\d\\d((T|/hour=)\\d\\d)?");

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
    if (world.lake != null && key.endsWith(".metadata.json") && after != null) {
      snapshotChanged(by);
    }
    Matcher name = PERIOD.matcher(key);
    if (!name.find() || key.startsWith(World.LEDGER + "days/")) {
      return;
    }
    Period named = Period.parse(name.group().replace("/hour=", "T"));
    if (named.grain() != world.variant.grain) {
      checkDay(named);
      return;
    }
    PeriodOracle period = of(named);
    if (key.startsWith(RawLogs.ROOT)) {
      world
          .settings
          .get()
          .partitioning()
          .fedBy(named)
          .forEach(
              fed -> of(fed).rawFileChanged(key.substring(RawLogs.ROOT.length()), after == null));
    } else if (key.startsWith(World.LEDGER) && after != null && by != null) {
      period.recorded(key, after.bytes());
    } else if (key.startsWith(World.TABLE + "dt=")
        && (world.lake == null || key.endsWith("_SUCCESS"))) {
      period.folderChanged(key, after, by);
      checkDay(named.day());
    }
  }

  /** A snapshot changes all its files at once. */
  private void snapshotChanged(Actor by) {
    List<String> now = world.lake.files();
    if (new HashSet<>(now).size() < now.size()) {
      throw new AssertionError("P1: the snapshot has a file twice: " + now);
    }
    for (PeriodOracle period : periods.values()) {
      period.snapshotChanged(now, by);
    }
  }

  /** The marker of a day of hours stands only over hours that are all whole. */
  private void checkDay(Period day) {
    Item marker = world.bucket.get(World.success(day));
    if (world.variant.grain == Grain.HOUR && marker != null && marker.bytes().length > 0) {
      for (Period hour : world.settings.get().partitioning().calendar().within(day)) {
        if (!of(hour).isWhole()) {
          throw new AssertionError("P1: " + day + " is marked, and " + hour + " is not whole");
        }
      }
    }
  }
}
