package dev.hivespeedy.simulation;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Grain;

/** The kind of table that a {@link World} has. */
enum Variant {
  DAYS(FileFormat.RCFILE, Grain.DAY, false, false),
  HOURS(FileFormat.RCFILE, Grain.HOUR, false, false),
  EVENT_TIME(FileFormat.RCFILE, Grain.DAY, true, false),
  /** Begins without {@code maxLead}, as 0.1.0 did, and is upgraded. */
  EVENT_TIME_UPGRADED(FileFormat.RCFILE, Grain.DAY, true, true),
  HOURS_BY_EVENT_TIME(FileFormat.RCFILE, Grain.HOUR, true, true),
  COMPACTED(FileFormat.RCFILE, Grain.DAY, false, true),
  ORC(FileFormat.ORC, Grain.DAY, false, true),
  PARQUET(FileFormat.PARQUET, Grain.DAY, true, false),
  ICEBERG(FileFormat.ICEBERG, Grain.DAY, false, true),
  ICEBERG_BY_EVENT_TIME(FileFormat.ICEBERG, Grain.DAY, true, false),
  ICEBERG_HOURS(FileFormat.ICEBERG, Grain.HOUR, false, false),
  /** Begins with its ledger in the table's location, as 0.1.0 had it, and is upgraded. */
  ICEBERG_MOVED(FileFormat.ICEBERG, Grain.DAY, false, false);

  final FileFormat format;
  final Grain grain;

  /** Each raw file then has one row of the period before its own, and some one of the next. */
  final boolean eventTime;

  final boolean compacts;

  Variant(FileFormat format, Grain grain, boolean eventTime, boolean compacts) {
    this.format = format;
    this.grain = grain;
    this.eventTime = eventTime;
    this.compacts = compacts;
  }
}
