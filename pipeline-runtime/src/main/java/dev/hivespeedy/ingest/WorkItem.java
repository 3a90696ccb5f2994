package dev.hivespeedy.ingest;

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
    StoredFile file, Period period, boolean notified, List<BuildId> builds, long recordsDone) {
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
    return new WorkItem(file, period, notified, ListUtils.removeAll(builds, ended), recordsDone);
  }
}
