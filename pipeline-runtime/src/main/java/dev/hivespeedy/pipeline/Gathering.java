package dev.hivespeedy.pipeline;

import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.Build;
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

  private Gathering() {}

  /**
   * Returns the groups of files that are ready. Each is of one partition, and in the given order.
   *
   * @param flush whether the last files of each partition must go too, however small they are
   */
  public static List<List<FileStaged>> readyGroups(
      Build build, List<FileStaged> files, boolean flush) {
    long enoughBytes = Formats.gatherBytes(build.encoding(), build.targetFileBytes());
    Map<Partition, List<FileStaged>> byPartition =
        files.stream()
            .collect(
                Collectors.groupingBy(
                    FileStaged::partition, LinkedHashMap::new, Collectors.toList()));
    List<List<FileStaged>> groups = new ArrayList<>();
    for (List<FileStaged> waiting : byPartition.values()) {
      int first = 0;
      long bytes = 0;
      for (int end = 1; end <= waiting.size(); end++) {
        bytes += waiting.get(end - 1).jsonBytes();
        if (bytes >= enoughBytes || end - first == MAX_FILES || (flush && end == waiting.size())) {
          groups.add(List.copyOf(waiting.subList(first, end)));
          first = end;
          bytes = 0;
        }
      }
    }
    return groups;
  }
}
