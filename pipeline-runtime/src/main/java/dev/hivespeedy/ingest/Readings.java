package dev.hivespeedy.ingest;

import dev.hivespeedy.store.StoredFile;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The raw files that one pass admits. One that several periods admit is read once for them all. */
final class Readings {
  private final Map<StoredFile, WorkItem> items = new LinkedHashMap<>();

  void add(WorkItem item) {
    items.merge(item.file(), item, WorkItem::and);
  }

  List<WorkItem> take() {
    List<WorkItem> taken = List.copyOf(items.values());
    items.clear();
    return taken;
  }
}
