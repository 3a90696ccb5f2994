package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.store.StoredFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gathers the read tasks of one pass, so that a file that several periods admit is read only once.
 */
final class ReadTaskBatch {
  private final Map<StoredFile, ReadTask> items = new LinkedHashMap<>();

  void add(ReadTask item) {
    items.merge(item.file(), item, ReadTask::and);
  }

  List<ReadTask> take() {
    List<ReadTask> taken = List.copyOf(items.values());
    items.clear();
    return taken;
  }
}
