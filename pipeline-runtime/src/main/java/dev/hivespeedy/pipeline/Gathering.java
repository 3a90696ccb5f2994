package dev.hivespeedy.pipeline;

import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Decides which staged files are ready to be converted. ORC and Parquet need large row groups, so a
 * partition's small files wait until they hold enough JSON together. Pure.
 */
public final class Gathering {
  /** A worker reads a group's files one after the other. */
  private static final int MAX_FILES = 256;

  private static final long MAX_DEDUPLICATED_BYTES = 1 << 30;
  private static final long MAX_DEDUPLICATED_ROWS = 4_000_000;

  /**
   * The sizes of one partition's groups.
   *
   * @param enoughBytes the JSON that a group waits for
   * @param fullBytes a group with this much JSON takes no more files
   * @param fullRows a group with this many rows takes no more files
   */
  private record Sizes(long enoughBytes, long fullBytes, long fullRows) {}

  private Gathering() {}

  /**
   * Returns the groups of files that are ready. Each is of one partition, and in the given order.
   *
   * @param flush whether the last files of each partition must go too, however small they are
   */
  public static List<List<FileStaged>> readyGroups(
      LiveBuild live, List<FileStaged> files, boolean flush) {
    Map<Partition, List<FileStaged>> byPartition =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    FileStaged::partition, LinkedHashMap::new, Collectors.toList()));
    List<List<FileStaged>> groups = new ArrayList<>();
    byPartition.forEach(
        (partition, waiting) -> groups.addAll(divide(waiting, sizesOf(live, partition), flush)));
    return groups;
  }

  /**
   * A partition that is de-duplicated has one conversion at a time, which therefore takes many
   * files. It reads a fingerprint for each earlier row, so it waits for at least as much JSON.
   * Otherwise the bytes that a partition reads would grow with the square of its rows.
   */
  private static Sizes sizesOf(LiveBuild live, Partition partition) {
    Build build = live.build();
    long forFormat = Formats.gatherBytes(build.encoding(), build.targetFileBytes());
    if (!build.deduplicates(partition)) {
      return new Sizes(forFormat, forFormat, Long.MAX_VALUE);
    }
    long known = live.work().hashesOf(partition).map(HashFile::hashesIn).orElse(0L);
    return new Sizes(
        Math.max(forFormat, known * HashFile.FINGERPRINT_BYTES),
        MAX_DEDUPLICATED_BYTES,
        MAX_DEDUPLICATED_ROWS);
  }

  private static List<List<FileStaged>> divide(
      List<FileStaged> waiting, Sizes sizes, boolean flush) {
    List<List<FileStaged>> groups = new ArrayList<>();
    int first = 0;
    long bytes = 0;
    long rows = 0;
    for (int end = 1; end <= waiting.size(); end++) {
      bytes += waiting.get(end - 1).jsonBytes();
      rows += waiting.get(end - 1).records();
      boolean full =
          bytes >= sizes.fullBytes() || rows >= sizes.fullRows() || end - first == MAX_FILES;
      if (full || (end == waiting.size() && (flush || bytes >= sizes.enoughBytes()))) {
        groups.add(List.copyOf(waiting.subList(first, end)));
        first = end;
        bytes = 0;
        rows = 0;
      }
    }
    return groups;
  }
}
