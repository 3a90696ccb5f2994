package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.ledger.model.SourceFolders;
import dev.hivespeedy.ledger.model.TableFile;
import dev.hivespeedy.table.Table;
import java.util.stream.Collectors;

/** Whether late files have left a committed period with too many small files. Pure. */
record Compaction(Table table, SourceFolders source, PeriodHistory history) {
  /** Of one revision. Then late builds get their turn. */
  private static final int MAX_ATTEMPTS = 3;

  boolean isDue() {
    Integer most = table.lateFiles().maxSmallFiles();
    Revision revision = history.revision().orElseThrow();
    return most != null
        && revision.base().source().equals(source)
        && history.nextVerdict() - revision.verdict() <= MAX_ATTEMPTS
        && revision.chain().size() > 1
        && mostSmallFiles(revision) > most;
  }

  /** Under half the target, which a build leaves at most one of in each partition. */
  private long mostSmallFiles(Revision revision) {
    long smallBytes = Math.min(table.targetFileBytes(), revision.base().targetFileBytes()) / 2;
    return revision.files().stream()
        .filter(file -> file.bytes() < smallBytes)
        .collect(Collectors.groupingBy(TableFile::partition, Collectors.counting()))
        .values()
        .stream()
        .reduce(0L, Math::max);
  }
}
