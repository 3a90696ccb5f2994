package dev.hivespeedy.ledger.model;

import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.table.SourceLayout;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The raw files that a full build must read, because the period would otherwise lose rows.
 *
 * @param contents by key. A file that the store refused has none, nor has one that 0.1.0 recorded
 *     when it dropped a build
 */
public record RequiredFiles(Set<String> keys, Map<String, FileContent> contents) {
  public static final RequiredFiles NONE = new RequiredFiles(Set.of(), Map.of());

  public boolean contains(String key) {
    return keys.contains(key);
  }

  public RequiredFiles plus(Collection<Receipt> receipts) {
    var more = new RequiredFiles(new HashSet<>(keys), new HashMap<>(contents));
    for (Receipt receipt : receipts) {
      // 0.1.0 has receipts for the objects that stand for folders.
      if (receipt.counts() && !SourceLayout.isFolderMarker(receipt.key())) {
        more.keys.add(receipt.key());
        receipt.content().ifPresent(content -> more.contents.put(receipt.key(), content));
      }
    }
    return more;
  }

  public RequiredFiles without(Predicate<String> excused) {
    var fewer = new RequiredFiles(new HashSet<>(keys), new HashMap<>(contents));
    fewer.keys.removeIf(excused);
    fewer.contents.keySet().retainAll(fewer.keys);
    return fewer;
  }

  /** The keys, in order, of the files that these receipts have neither by name nor by content. */
  public List<String> missingFrom(Map<String, Receipt> read) {
    Set<FileContent> readContents =
        read.values().stream()
            .flatMap(receipt -> receipt.content().stream())
            .collect(Collectors.toSet());
    return keys.stream()
        .filter(key -> !read.containsKey(key) && !readContents.contains(contents.get(key)))
        .filter(key -> !TemporaryNames.isTemporary(key) || !hasOtherName(key, read))
        .sorted()
        .toList();
  }

  private static boolean hasOtherName(String key, Map<String, Receipt> read) {
    return read.containsKey(TemporaryNames.finished(key))
        || TemporaryNames.of(key).anyMatch(read::containsKey);
  }
}
