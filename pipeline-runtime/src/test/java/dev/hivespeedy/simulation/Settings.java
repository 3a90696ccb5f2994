package dev.hivespeedy.simulation;

import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.table.BadData;
import dev.hivespeedy.table.LateFiles;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Rebuild;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The resource, as its user edits it. */
final class Settings implements Supplier<Table> {
  static final Duration HORIZON = Duration.ofDays(2);

  private static final Table FIRST =
      new Resource(
              "/table.yaml",
              """
              apiVersion: hivespeedy.dev/v1alpha1
              kind: HiveSpeedyTable
              metadata: {name: actions}
              spec:
                source: {location: "s3://bucket/raw/dt={yyyy-MM-dd}/", sweepInterval: 15s}
                startFrom: "2021-05-29"
                table:
                  location: s3://bucket/table
                  compression: None
                  columns: [{name: row, type: string}, {name: n, type: int}]
                  partitioning: {dynamic: [{name: action}], maxPartitions: %d}
                badData: {maxRejectedRatio: 0.3}
              """
                  .formatted(World.MAX_PARTITIONS))
          .table();

  /** A few rows, which no resource may ask for. */
  private static final long TARGET_FILE_BYTES = 300;

  private final List<Rebuild> rebuilds = new ArrayList<>();
  private Period startFrom = FIRST.startFrom();
  private LatePolicy policy = LatePolicy.APPEND;
  private Duration quietFor = Duration.ZERO;
  private BadData badData = FIRST.badData();
  private Partitioning partitioning = FIRST.partitioning();
  private Duration wait = Duration.ofSeconds(20);
  private int named;
  private Table table = build();

  @Override
  public Table get() {
    return table;
  }

  /** Takes effect when the processes start again. */
  void startFrom(Period period) {
    startFrom = period;
    table = build();
  }

  /** Likewise. */
  void maxPartitions(int limit) {
    partitioning =
        new Partitioning(
            partitioning.calendar(), partitioning.time(), partitioning.dynamic(), limit);
    table = build();
  }

  /** Before the first upload, when the oracle takes note of it. */
  void waitTime(Duration time) {
    wait = time;
    table = build();
  }

  void lateFiles(LatePolicy newPolicy, Duration newQuietFor) {
    policy = newPolicy;
    quietFor = newQuietFor;
    table = build();
  }

  void badData(BadData limits) {
    badData = limits;
    table = build();
  }

  void rebuild(Period from, Period to, boolean replaceForeign, boolean allowMissing) {
    rebuilds.add(new Rebuild("r" + ++named, from, to, replaceForeign, allowMissing));
    table = build();
  }

  void rebuild(Period period) {
    rebuild(period, period, false, false);
  }

  void removeRebuilds() {
    rebuilds.clear();
    table = build();
  }

  private Table build() {
    return new Table(
        FIRST.pipeline(),
        FIRST.source(),
        FIRST.location(),
        FIRST.encoding(),
        TARGET_FILE_BYTES,
        partitioning,
        startFrom,
        new LateFiles(
            wait, quietFor, wait.multipliedBy(2), policy, Duration.ofSeconds(10), HORIZON),
        badData,
        List.copyOf(rebuilds),
        FIRST.latencyObjective(),
        FIRST.staging(),
        FIRST.s3(),
        FIRST.flink());
  }
}
