package dev.hivespeedy.ingest.message;

import dev.hivespeedy.flink.Upgradable;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.commons.collections4.ListUtils;

/**
 * A raw file to read, and the builds that get its records.
 *
 * @param period the period whose folder holds the file
 * @param notified true if a notification announced the file, and false if only a sweep found it
 * @param recordsDone how many records to skip, because they were passed on before the last
 *     checkpoint
 */
public record ReadTask(
    StoredFile file, Period period, boolean notified, List<BuildId> builds, long recordsDone)
    implements Upgradable {
  /**
   * The version of this record in Flink's state. Version 1 counted several broken lines in a row as
   * one record, so its {@code recordsDone} cannot be used.
   */
  public static final int VERSION = 2;

  private static final long UNKNOWN = -1;

  @Override
  public ReadTask upgradedFrom(int version) {
    return recordsDone == 0 ? this : at(file, UNKNOWN);
  }

  /** Returns false if some records were passed on, but it is not known which. */
  public boolean canResume() {
    return recordsDone != UNKNOWN;
  }

  public Period newestPeriod() {
    return builds.stream().map(BuildId::period).max(Comparator.naturalOrder()).orElseThrow();
  }

  /** Returns this task for the given version of the file, with that many records done. */
  public ReadTask at(StoredFile version, long records) {
    return new ReadTask(version, period, notified, builds, records);
  }

  /** Merges two tasks for the same file, so that one reading serves the builds of both. */
  public ReadTask and(ReadTask other) {
    return new ReadTask(
        file,
        period,
        notified || other.notified,
        ListUtils.union(builds, other.builds),
        recordsDone);
  }

  public ReadTask without(Set<BuildId> ended) {
    return forBuilds(ListUtils.removeAll(builds, ended));
  }

  public ReadTask forBuilds(List<BuildId> some) {
    return new ReadTask(file, period, notified, some, recordsDone);
  }
}
