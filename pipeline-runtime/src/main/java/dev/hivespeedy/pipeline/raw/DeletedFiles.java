package dev.hivespeedy.pipeline.raw;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.SourceLayout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The raw files of one folder that gave the period records, and are gone.
 *
 * @param mergedInto a file that was read too, and that evidently holds the same records
 */
public record DeletedFiles(String firstKey, int count, @Nullable String mergedInto) {
  /**
   * Sums up the deleted files by the period whose folder held them.
   *
   * @param read all receipts, those of the full build first and late ones in the order of their
   *     builds
   * @param fullBuildFiles how many of those the full build has
   */
  public static Map<Period, DeletedFiles> byFolder(
      List<Receipt> deleted, Collection<Receipt> read, long fullBuildFiles, SourceLayout layout) {
    Map<Period, List<Receipt>> byFolder = new TreeMap<>();
    for (Receipt receipt : deleted) {
      layout
          .periodOf(receipt.key())
          .filter(folder -> receipt.records() > 0)
          .ifPresent(
              folder -> byFolder.computeIfAbsent(folder, unused -> new ArrayList<>()).add(receipt));
    }
    Map<Period, DeletedFiles> summaries = new TreeMap<>();
    byFolder.forEach(
        (folder, gone) -> {
          gone.sort(Comparator.comparing(Receipt::key));
          String merged =
              mergedInto(gone, read, fullBuildFiles)
                  .filter(key -> layout.periodOf(key).equals(Optional.of(folder)))
                  .findFirst()
                  .orElse(null);
          summaries.put(folder, new DeletedFiles(gone.get(0).key(), gone.size(), merged));
        });
    return summaries;
  }

  /**
   * A merge writes its result before it deletes the parts, so the result may have been read as one
   * more file. It has as many records as all parts together, and either came late, after all of
   * them, or has exactly their bytes in the order of their names.
   */
  private static Stream<String> mergedInto(
      List<Receipt> parts, Collection<Receipt> read, long fullBuildFiles) {
    if (parts.size() < 2) {
      return Stream.empty();
    }
    long records = parts.stream().mapToLong(Receipt::records).sum();
    Set<String> notPassed =
        parts.stream().map(Receipt::key).collect(Collectors.toCollection(HashSet::new));
    Stream.Builder<String> found = Stream.builder();
    long position = 0;
    for (Receipt receipt : read) {
      boolean late = ++position > fullBuildFiles && notPassed.isEmpty();
      notPassed.remove(receipt.key());
      if (receipt.records() == records
          && (late || receipt.content().equals(concatenation(parts)))) {
        found.add(receipt.key());
      }
    }
    return found.build();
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
        "%s had been read and %s gone, and %s came. If raw files were merged, the new ones repeat rows of the old"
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
