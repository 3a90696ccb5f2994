package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.store.StoredFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The raw files that one pass admits. One that several periods admit is read once for them all. */
final class Readings {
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
