package dev.hivespeedy.convert;

import dev.hivespeedy.convert.dedup.BuildKeys;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.WorkLog;
import dev.hivespeedy.pipeline.Gathering;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Works out which tasks a build still needs from the convert job. Pure. */
final class TaskPlan {
  private TaskPlan() {}

  /**
   * Returns the build's tasks. A conversion that is under way keeps its files, and is among them.
   *
   * @param history of the build's period
   * @param underWay the conversions in flight, by their first file
   * @param inItsWait whether the period has ended and its wait has not, so that even small staged
   *     files are converted now
   */
  static List<Task> of(
      LiveBuild live,
      PeriodHistory history,
      Map<FileStaged, Task.Convert> underWay,
      boolean inItsWait) {
    WorkLog work = live.work();
    Optional<BuildKeys> keys = BuildKeys.of(live, history);
    if (work.invalidReason().isPresent()
        || live.log().overflow().isPresent()
        || live.stagesRawRecords()
        || keys.isEmpty()) {
      return List.of();
    }
    List<FileStaged> unconverted =
        live.log().staged().stream().filter(file -> !work.isConverted(file)).toList();
    boolean closed = live.log().isClosed();
    List<Task> tasks =
        new ArrayList<>(conversions(live, keys.get(), unconverted, underWay, closed || inItsWait));

    Set<Partition> converting =
        unconverted.stream().map(FileStaged::partition).collect(Collectors.toSet());
    work.chunks()
        .forEach(
            (partition, chunks) -> {
              boolean all = closed && !converting.contains(partition);
              files(chunks, work::isJoined, live.build().targetFileBytes(), all)
                  .forEach(file -> tasks.add(new Task.Join(partition, file, work.expiries())));
            });
    return tasks;
  }

  /**
   * A partition that is de-duplicated gets one conversion at a time, since the work log would count
   * only the first of two that began with the same keys.
   */
  private static List<Task.Convert> conversions(
      LiveBuild live,
      BuildKeys keys,
      List<FileStaged> unconverted,
      Map<FileStaged, Task.Convert> underWay,
      boolean flush) {
    List<Task.Convert> tasks = new ArrayList<>();
    Set<FileStaged> taken = new HashSet<>();
    Set<Partition> busy = new HashSet<>();
    for (FileStaged file : unconverted) {
      Task.Convert begun = underWay.get(file);
      if (begun != null
          && begun.files().stream().noneMatch(live.work()::isConverted)
          && Objects.equals(begun.knownKeys(), keys.in(begun.partition()))) {
        tasks.add(begun);
        taken.addAll(begun.files());
        busy.add(begun.partition());
      }
    }
    List<FileStaged> waiting = unconverted.stream().filter(file -> !taken.contains(file)).toList();
    for (List<FileStaged> group : Gathering.readyGroups(live, waiting, flush)) {
      Partition partition = group.get(0).partition();
      if (!live.build().deduplicates(partition) || busy.add(partition)) {
        tasks.add(new Task.Convert(group, keys.in(partition)));
      }
    }
    return tasks;
  }

  /**
   * Divides a partition's chunks into table files, in order. Every file but the last is at least
   * three quarters full. The last is made only once {@code all} chunks are there.
   */
  static List<List<Chunk>> files(
      List<Chunk> chunks, Predicate<Chunk> joined, long targetBytes, boolean all) {
    List<List<Chunk>> files = new ArrayList<>();
    List<Chunk> file = new ArrayList<>();
    long bytes = 0;
    for (Chunk chunk : chunks) {
      boolean full = bytes + chunk.bytesWithIndex() > targetBytes && bytes >= targetBytes * 0.75;
      // Chunks that are not joined, but stand before a joined one, were a file whose upload has
      // expired.
      if (!file.isEmpty() && (full || joined.test(chunk))) {
        files.add(file);
        file = new ArrayList<>();
        bytes = 0;
      }
      if (!joined.test(chunk)) {
        file.add(chunk);
        bytes += chunk.bytesWithIndex();
      }
    }
    if (all && !file.isEmpty()) {
      files.add(file);
    }
    return files;
  }
}
