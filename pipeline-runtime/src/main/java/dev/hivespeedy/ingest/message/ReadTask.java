package dev.hivespeedy.ingest.message;

import dev.hivespeedy.flink.Upgradable;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.RowCounts;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.collections4.ListUtils;

/**
 * A raw file to read, and the builds that get its records.
 *
 * @param period the period whose folder holds the file
 * @param notified true if a notification announced the file, and false if only a sweep found it
 * @param recordsDone how many records to skip, because they were passed on before the last
 *     checkpoint
 * @param countsDone what those records gave each period
 */
public record ReadTask(
    StoredFile file,
    Period period,
    boolean notified,
    List<BuildId> builds,
    long recordsDone,
    Map<Period, RowCounts> countsDone)
    implements Upgradable {
  /**
   * The version of this record in Flink's state. Earlier versions have no {@code countsDone}, so
   * their {@code recordsDone} cannot be used.
   */
  public static final int VERSION = 3;

  private static final long UNKNOWN = -1;

  /** A task of which nothing is done. */
  public ReadTask(StoredFile file, Period period, boolean notified, List<BuildId> builds) {
    this(file, period, notified, builds, 0, Map.of());
  }

  @Override
  public ReadTask upgradedFrom(int version) {
    return after(recordsDone == 0 ? 0 : UNKNOWN, Map.of());
  }

  /** Returns false if some records were passed on, but it is not known which. */
  public boolean canResume() {
    return recordsDone != UNKNOWN;
  }

  public Period newestPeriod() {
    return builds.stream().map(BuildId::period).max(Comparator.naturalOrder()).orElseThrow();
  }

  /** Returns the task that reads another version of the file, from its start. */
  public ReadTask at(StoredFile version) {
    return new ReadTask(version, period, notified, builds);
  }

  /** Returns the task that is left after that many records. */
  public ReadTask after(long records, Map<Period, RowCounts> counts) {
    return new ReadTask(file, period, notified, builds, records, counts);
  }

  /** Merges two tasks for the same file, so that one reading serves the builds of both. */
  public ReadTask and(ReadTask other) {
    return new ReadTask(
        file,
        period,
        notified || other.notified,
        ListUtils.union(builds, other.builds),
        recordsDone,
        countsDone);
  }

  public ReadTask without(Set<BuildId> ended) {
    return forBuilds(ListUtils.removeAll(builds, ended));
  }

  public ReadTask forBuilds(List<BuildId> some) {
    return new ReadTask(file, period, notified, some, recordsDone, countsDone);
  }
}
