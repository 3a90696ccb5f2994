package dev.hivespeedy.e2e.faults;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Grain;
import dev.hivespeedy.e2e.pipeline.Site;
import java.io.IOException;
import java.util.Locale;

/** The kind of table that a run writes. */
record Shape(FileFormat format, Grain grain, boolean eventTime, boolean transform) {
  static Shape fromProperties() {
    return new Shape(
        FileFormat.valueOf(word("speedy.format", "RCFile")),
        Grain.valueOf(word("speedy.period", "Day")),
        Boolean.getBoolean("speedy.eventTime"),
        Boolean.getBoolean("speedy.transform"));
  }

  private static String word(String property, String otherwise) {
    return System.getProperty(property, otherwise).toUpperCase(Locale.ROOT);
  }

  void applyTo(Site site, Days days) throws IOException {
    if (grain == Grain.HOUR) {
      site.set("source.location", "'" + site.table().source().layout() + "hour={HH}/'");
    }
    site.set("table.format", format.label())
        .set("table.partitioning.period", grain.label())
        .set("table.partitioning.timeZone", "'" + days.zone() + "'")
        .set("startFrom", "'" + days.period(0) + "'");
    if (eventTime) {
      site.set("table.partitioning.eventTime", "{from: ts, maxLag: 1m}");
    }
    if (transform) {
      Baskets.applyTo(site);
    }
  }
}
