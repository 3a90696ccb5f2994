package dev.hivespeedy.convert;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.Chunk;
import dev.hivespeedy.ledger.LiveBuild;
import dev.hivespeedy.ledger.LogEntry.FileStaged;
import dev.hivespeedy.ledger.WorkLog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What a build still needs of the convert job. Pure. */
final class Backlog {
  private Backlog() {}

  static List<Task> of(LiveBuild live) {
    WorkLog work = live.work();
    List<Task> tasks = new ArrayList<>();
    if (work.doubt().isPresent() || live.log().overflow().isPresent()) {
      return tasks;
    }
    Set<Partition> converting = new HashSet<>();
    for (FileStaged file : live.log().staged()) {
      if (!work.isConverted(file)) {
        tasks.add(new Task.Convert(file));
        converting.add(file.partition());
      }
    }
    boolean closed = live.log().isClosed();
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
   * Divides a partition's chunks into files, in order. P5 holds because only the last file may be
   * less than three quarters full, and it is not made until {@code all} chunks are there.
   */
  static List<List<Chunk>> files(
      List<Chunk> chunks, Predicate<Chunk> joined, long targetBytes, boolean all) {
    List<List<Chunk>> files = new ArrayList<>();
    List<Chunk> file = new ArrayList<>();
    long bytes = 0;
    for (Chunk chunk : chunks) {
      boolean full = bytes + chunk.bytes() > targetBytes && bytes >= targetBytes * 0.75;
      // Chunks just before a joined one were a file whose upload has expired.
      if (!file.isEmpty() && (full || joined.test(chunk))) {
        files.add(file);
        file = new ArrayList<>();
        bytes = 0;
      }
      if (!joined.test(chunk)) {
        file.add(chunk);
        bytes += chunk.bytes();
      }
    }
    if (all && !file.isEmpty()) {
      files.add(file);
    }
    return files;
  }
}
