package dev.hivespeedy.commit;

import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.ledger.model.TableFile;
import dev.hivespeedy.pipeline.FoundSuccess;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a reader would find in a period's folder.
 *
 * @param files by key
 */
record FolderContents(String name, Map<String, StoredFile> files, @Nullable FoundSuccess success)
    implements PeriodContents {

  static FolderContents read(Store table, String name, PeriodLedger ledger) {
    Map<String, StoredFile> files = new TreeMap<>();
    table
        .list(name)
        .filter(file -> HivePaths.isVisible(file.key().substring(name.length())))
        .forEach(file -> files.put(file.key(), file));
    return new FolderContents(name, files, FoundSuccess.read(table, name, ledger).orElse(null));
  }

  @Override
  public Set<String> keys() {
    return files.keySet();
  }

  @Override
  public List<String> foreignFiles(PeriodHistory history) {
    Set<String> ours = history.publishedKeys();
    return files.keySet().stream().filter(key -> !ours.contains(key)).toList();
  }

  @Override
  public List<String> missing(Revision revision) {
    return revision.files().stream().filter(file -> !holds(file)).map(TableFile::key).toList();
  }

  private boolean holds(TableFile file) {
    StoredFile found = files.get(file.key());
    return found != null && found.size() == file.bytes();
  }
}
