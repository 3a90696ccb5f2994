package dev.hivespeedy.ledger.model;

import dev.hivespeedy.format.json.KeyNames;
import dev.hivespeedy.table.Column;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Which of the keys that a build reads its records have had, folded from the readers' reports. */
public final class KeyPresence {
  private final Set<String> absent = new LinkedHashSet<>();
  private final KeyNames nearestKeys = new KeyNames();
  private boolean reported;

  void add(LogEntry.AbsentKeys report) {
    if (!reported) {
      absent.addAll(report.names());
      reported = true;
    }
    absent.retainAll(new HashSet<>(report.names()));
    report.nearestKeys().forEach(nearestKeys::add);
  }

  List<String> absentNames() {
    return List.copyOf(absent);
  }

  /** Whether a record has had the key of this field or plain column. */
  public boolean hasSeen(Column key) {
    return reported && !absent.contains(key.name());
  }

  /** The keys of the records that are most like those of these absent columns or fields. */
  public List<String> nearestTo(List<Column> absentKeys) {
    return absentKeys.stream()
        .flatMap(key -> nearestKeys.lookalikes(key.from()).stream())
        .distinct()
        .toList();
  }
}
