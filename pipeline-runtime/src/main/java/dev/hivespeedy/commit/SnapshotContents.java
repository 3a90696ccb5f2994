package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.iceberg.ListedFile;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.ledger.model.TableFile;
import dev.hivespeedy.pipeline.FoundSuccess;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the current snapshot of an Iceberg table has of a period. Another engine may have compacted
 * our files. The files that it made count as ours if they hold as many rows as those of ours that
 * are gone. Pure.
 */
record SnapshotContents(List<ListedFile> files, @Nullable FoundSuccess success)
    implements PeriodContents {
  @Override
  public Set<String> keys() {
    return files.stream().map(ListedFile::key).collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public List<String> foreignFiles(PeriodHistory history) {
    Set<String> ours = history.publishedKeys();
    boolean surplus =
        compactedRows() > history.revision().map(revision -> rows(absent(revision))).orElse(0L);
    Set<String> foreign = new TreeSet<>();
    for (ListedFile file : files) {
      if (!ours.contains(file.key()) && (surplus || !isCompacted(file))) {
        foreign.add(file.key());
      }
      foreign.addAll(file.deletes());
    }
    return List.copyOf(foreign);
  }

  @Override
  public List<String> missing(Revision revision) {
    List<TableFile> absent = absent(revision);
    return rows(absent) > compactedRows()
        ? absent.stream().map(TableFile::key).toList()
        : List.of();
  }

  private List<TableFile> absent(Revision revision) {
    Set<String> keys = keys();
    return revision.files().stream().filter(file -> !keys.contains(file.key())).toList();
  }

  private long compactedRows() {
    return files.stream().filter(SnapshotContents::isCompacted).mapToLong(ListedFile::rows).sum();
  }

  private static boolean isCompacted(ListedFile file) {
    return file.rewritten() && FileKeys.buildOfTableFile(file.key()).isEmpty();
  }

  private static long rows(List<TableFile> files) {
    return files.stream().mapToLong(TableFile::rows).sum();
  }
}
