package dev.hivespeedy.ingest;

import dev.hivespeedy.job.Upgradable;
import dev.hivespeedy.ledger.BuildId;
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
record WorkItem(
    StoredFile file, Period period, boolean notified, List<BuildId> builds, long recordsDone)
    implements Upgradable {
  /** Of this record in Flink's state. Version 1 counted a run of broken lines as one record. */
  static final int VERSION = 2;

  private static final long UNKNOWN = -1;

  @Override
  public WorkItem upgradedFrom(int version) {
    return recordsDone == 0 ? this : at(file, UNKNOWN);
  }

  /** False if some records were passed on, and it is not known which. */
  boolean canResume() {
    return recordsDone != UNKNOWN;
  }

  Period newestPeriod() {
    return builds.stream().map(BuildId::period).max(Comparator.naturalOrder()).orElseThrow();
  }

  WorkItem at(StoredFile version, long records) {
    return new WorkItem(version, period, notified, builds, records);
  }

  /** One reading for the builds of both, which are of the same file. */
  WorkItem and(WorkItem other) {
    return new WorkItem(
        file,
        period,
        notified || other.notified,
        ListUtils.union(builds, other.builds),
        recordsDone);
  }

  WorkItem without(Set<BuildId> ended) {
    return forBuilds(ListUtils.removeAll(builds, ended));
  }

  WorkItem forBuilds(List<BuildId> some) {
    return new WorkItem(file, period, notified, some, recordsDone);
  }
}
