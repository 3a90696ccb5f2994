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
 * A raw file to read, and the builds that it feeds.
 *
 * @param period the one whose folder holds it
 * @param notified false if only a sweep found it
 * @param recordsDone how many of its records were passed on before a checkpoint
 */
public record ReadTask(
    StoredFile file, Period period, boolean notified, List<BuildId> builds, long recordsDone)
    implements Upgradable {
  /** Of this record in Flink's state. Version 1 counted a run of broken lines as one record. */
  public static final int VERSION = 2;

  private static final long UNKNOWN = -1;

  @Override
  public ReadTask upgradedFrom(int version) {
    return recordsDone == 0 ? this : at(file, UNKNOWN);
  }

  /** False if some records were passed on, and it is not known which. */
  public boolean canResume() {
    return recordsDone != UNKNOWN;
  }

  public Period newestPeriod() {
    return builds.stream().map(BuildId::period).max(Comparator.naturalOrder()).orElseThrow();
  }

  public ReadTask at(StoredFile version, long records) {
    return new ReadTask(version, period, notified, builds, records);
  }

  /** One reading for the builds of both, which are of the same file. */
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
