package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.util.Comparator;
import java.util.List;

/**
 * A raw file to read, and the builds that it feeds.
 *
 * @param notified false if only a sweep found it
 * @param recordsDone how many of its records were passed on before a checkpoint
 */
record WorkItem(StoredFile file, boolean notified, List<BuildId> builds, long recordsDone) {

  Period newestPeriod() {
    return builds.stream().map(BuildId::period).max(Comparator.naturalOrder()).orElseThrow();
  }

  WorkItem at(StoredFile version, long records) {
    return new WorkItem(version, notified, builds, records);
  }
}
