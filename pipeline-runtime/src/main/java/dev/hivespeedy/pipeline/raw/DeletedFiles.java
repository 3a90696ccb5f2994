package dev.hivespeedy.pipeline.raw;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.ReceiptChain;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.SourceLayout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The raw files of one folder that gave the period records, and are gone.
 *
 * @param successor a file that was read too, and that may hold the same records
 */
public record DeletedFiles(String firstKey, int count, @Nullable String successor) {
  /** Sums up the deleted files by the period whose folder held them. */
  public static Map<Period, DeletedFiles> byFolder(
      RawFileChanges changes, ReceiptChain read, SourceLayout layout) {
    Map<String, String> equalFiles = new HashMap<>();
    changes.readTwice().stream()
        .filter(file -> !file.isRename(read))
        .forEach(file -> equalFiles.put(file.oldName(), file.newName()));
    Set<String> deleted = new HashSet<>(equalFiles.keySet());
    changes.deleted().forEach(receipt -> deleted.add(receipt.key()));
    if (deleted.isEmpty()) {
      return Map.of();
    }
    Map<Period, DeletedFiles> summaries = new TreeMap<>();
    withRecordsByFolder(read.byKey().values(), layout)
        .forEach(
            (folder, receipts) -> {
              List<Receipt> remaining = new ArrayList<>();
              List<Receipt> gone = new ArrayList<>();
              receipts.forEach(file -> (deleted.contains(file.key()) ? gone : remaining).add(file));
              if (!gone.isEmpty()) {
                String successor =
                    gone.stream()
                        .flatMap(file -> Stream.ofNullable(equalFiles.get(file.key())))
                        .findFirst()
                        .or(() -> mergeResult(gone, remaining, read))
                        .orElse(null);
                summaries.put(folder, new DeletedFiles(gone.get(0).key(), gone.size(), successor));
              }
            });
    return summaries;
  }

  private static Map<Period, List<Receipt>> withRecordsByFolder(
      Collection<Receipt> receipts, SourceLayout layout) {
    Map<Period, List<Receipt>> byFolder = new HashMap<>();
    for (Receipt receipt : receipts) {
      layout
          .periodOf(receipt.key())
          .filter(folder -> receipt.records() > 0)
          .ifPresent(
              folder -> byFolder.computeIfAbsent(folder, unused -> new ArrayList<>()).add(receipt));
    }
    byFolder.values().forEach(files -> files.sort(Comparator.comparing(Receipt::key)));
    return byFolder;
  }

  /**
   * A merge writes its result before it deletes the parts, so the result may have been read as more
   * files. Any file that came later than a deleted one may be such a result, since a merge can
   * change the number of files and of records. Among the files of one build, only equal bytes or
   * equal counts show a merge.
   */
  private static Optional<String> mergeResult(
      List<Receipt> gone, List<Receipt> remaining, ReceiptChain read) {
    int earliest = gone.stream().mapToInt(file -> read.positionOf(file.key())).min().orElseThrow();
    List<Receipt> candidates =
        remaining.stream().filter(file -> read.positionOf(file.key()) >= earliest).toList();
    long records = records(gone);
    boolean allMerged = candidates.size() < gone.size() && records(candidates) == records;
    boolean latePartsMerged = earliest > 0 && gone.size() > 1;
    Optional<FileContent> joined = concatenation(gone);
    return candidates.stream()
        .filter(
            file ->
                read.positionOf(file.key()) > earliest
                    || allMerged
                    || (latePartsMerged && file.records() == records)
                    || file.content().equals(joined))
        .map(Receipt::key)
        .findFirst();
  }

  private static long records(List<Receipt> files) {
    return files.stream().mapToLong(Receipt::records).sum();
  }

  private static Optional<FileContent> concatenation(List<Receipt> parts) {
    return parts.stream()
        .flatMap(part -> part.content().stream())
        .reduce(
            (a, b) ->
                new FileContent(a.size() + b.size(), a.checksum().then(b.checksum(), b.size())));
  }

  /** The hold for a folder in which these files are gone and others have come. */
  public Hold replacedBy(String firstNewKey, int newFiles, Location source) {
    return new Hold(
        HoldReason.RAW_FILES_REPLACED,
        "%s had been read and %s gone, and %s may repeat the same rows, as after a merge or a rename"
            .formatted(
                name(source, firstKey, count),
                count == 1 ? "is" : "are",
                name(source, firstNewKey, newFiles)),
        "To take the folder as it is now, add a rebuild with allowMissing: true. To keep the old rows and"
            + " add the new, set lateFiles.afterDeletion: Append");
  }

  private static String name(Location source, String firstKey, int files) {
    return source.describe(firstKey) + (files == 1 ? "" : " (and " + (files - 1) + " more)");
  }
}
