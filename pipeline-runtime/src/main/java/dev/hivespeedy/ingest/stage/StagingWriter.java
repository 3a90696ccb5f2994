package dev.hivespeedy.ingest.stage;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ingest.message.Block;
import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.StoreException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Appends blocks to one open staged file for each partition. It rolls a file, which means that it
 * ends and logs it, when the file is full, when memory is short, or when the planner asks.
 */
public final class StagingWriter {
  /**
   * The sizes at which a writer uploads and rolls.
   *
   * @param rollBytes a file rolls when it holds this much JSON
   * @param partBytes a tail is uploaded as a part when it has this size
   * @param budgetBytes the largest files roll when all tails together exceed this
   */
  public record Limits(long rollBytes, int partBytes, long budgetBytes, int maxPartitions) {}

  /** One partition of one build, as it is saved in Flink's state. */
  public record Saved(
      BuildId build, Partition partition, boolean active, OpenStagedFile.@Nullable Saved file) {}

  /** The partitions that this writer has of one build. */
  private static final class BuildPartitions {
    final Map<Partition, OpenStagedFile> open = new HashMap<>();

    /** The partitions that have been logged as created. */
    final Set<Partition> created = new HashSet<>();

    /** The partitions that have had a block since they were last logged as inactive. */
    final Set<Partition> active = new HashSet<>();

    boolean sealed;
  }

  private final PipelineStores stores;
  private final Limits limits;
  private final Consumer<LogMessage> log;
  private final Map<BuildId, BuildPartitions> builds = new LinkedHashMap<>();
  private final Set<BuildId> forgotten = new HashSet<>();

  /**
   * After a change of parallelism, a writer may restore two files of one partition. The second
   * waits here, and rolls at the next checkpoint.
   */
  private final List<OpenStagedFile> secondFiles = new ArrayList<>();

  private long tailBytes;

  public StagingWriter(
      PipelineStores stores, Limits limits, Consumer<LogMessage> log, List<Saved> restored) {
    this.stores = stores;
    this.limits = limits;
    this.log = log;
    restored.forEach(this::restore);
    countTails();
  }

  private void restore(Saved saved) {
    BuildPartitions partitions = partitionsOf(saved.build());
    partitions.created.add(saved.partition());
    if (saved.active()) {
      partitions.active.add(saved.partition());
    }
    if (saved.file() != null) {
      var file = new OpenStagedFile(saved.build(), saved.partition(), saved.file());
      if (partitions.open.putIfAbsent(saved.partition(), file) != null) {
        secondFiles.add(file);
      }
    }
  }

  public void append(Block block) {
    BuildId build = block.build();
    Partition partition = block.partition();
    if (forgotten.contains(build)) {
      return;
    }
    BuildPartitions partitions = partitionsOf(build);
    if (partitions.created.add(partition)) {
      log.accept(new LogMessage.Entry(build, new LogEntry.PartitionCreated(partition)));
      if (Partition.countFolders(partitions.created) > limits.maxPartitions()) {
        send(new LogMessage.Entry(build, new LogEntry.Overflow(limits.maxPartitions())));
        forget(build);
        return;
      }
    }
    partitions.active.add(partition);
    if (block.frame().length == 0) {
      return; // The reader has staged this block itself.
    }
    OpenStagedFile file =
        partitions.open.computeIfAbsent(partition, unused -> new OpenStagedFile(build, partition));
    file.append(block);
    tailBytes += block.frame().length;

    if (file.jsonBytes() >= limits.rollBytes()) {
      roll(List.of(file));
    } else if (file.tailBytes() >= limits.partBytes()) {
      uploadTail(file);
    } else if (tailBytes > limits.budgetBytes()) {
      roll(largestTails());
    }
  }

  public void obey(PlannerMessage.Order order) {
    if (order instanceof PlannerMessage.Flush flush && !forgotten.contains(flush.build())) {
      roll(List.copyOf(partitionsOf(flush.build()).open.values()));
    } else if (order instanceof PlannerMessage.Seal seal && !forgotten.contains(seal.build())) {
      partitionsOf(seal.build()).sealed = true;
    } else if (order instanceof PlannerMessage.Forget done) {
      forget(done.build());
    }
  }

  /**
   * Rolls every open file of the sealed builds, and logs their partitions as inactive. Readers may
   * still send blocks after the seal, so this is repeated at every checkpoint.
   */
  public void beforeCheckpoint() {
    List<OpenStagedFile> due = new ArrayList<>(secondFiles);
    secondFiles.clear();
    builds.values().stream().filter(s -> s.sealed).forEach(s -> due.addAll(s.open.values()));
    roll(due);
    builds.forEach(
        (build, partitions) -> {
          if (partitions.sealed) {
            partitions.active.forEach(
                partition ->
                    send(new LogMessage.Entry(build, new LogEntry.PartitionInactive(partition))));
            partitions.active.clear();
          }
        });
  }

  public List<Saved> save() {
    List<Saved> saved = new ArrayList<>();
    builds.forEach(
        (build, partitions) -> {
          for (Partition partition : partitions.created) {
            OpenStagedFile file = partitions.open.get(partition);
            boolean active = partitions.active.contains(partition);
            saved.add(new Saved(build, partition, active, file == null ? null : file.save()));
          }
        });
    return saved;
  }

  private void uploadTail(OpenStagedFile file) {
    try {
      file.uploadTail(stores, log);
    } catch (StoreException.Gone e) {
      send(uploadExpired(file));
    }
    countTails();
  }

  private void roll(List<OpenStagedFile> files) {
    files.forEach(file -> partitionsOf(file.build()).open.remove(file.partition(), file));
    stores.parallel().map(files, this::roll).forEach(this::send);
    countTails();
  }

  private LogMessage roll(OpenStagedFile file) {
    try {
      return file.roll(stores);
    } catch (StoreException.Gone e) {
      return uploadExpired(file);
    }
  }

  private static LogMessage uploadExpired(OpenStagedFile file) {
    return new LogMessage.BuildInvalidated(file.build(), "the upload of a staged file has expired");
  }

  private void send(LogMessage message) {
    log.accept(message);
    if (message instanceof LogMessage.BuildInvalidated) {
      forget(message.build());
    }
  }

  /**
   * Picks the files with the largest tails, until a quarter of the budget would be free. Rolling
   * early adds staged files but no table files, since chunks are joined.
   */
  private List<OpenStagedFile> largestTails() {
    List<OpenStagedFile> files = new ArrayList<>();
    builds.values().forEach(partitions -> files.addAll(partitions.open.values()));
    files.sort(Comparator.comparingInt(OpenStagedFile::tailBytes).reversed());
    int count = 0;
    for (long left = tailBytes; left > limits.budgetBytes() * 3 / 4; count++) {
      left -= files.get(count).tailBytes();
    }
    return files.subList(0, count);
  }

  private void forget(BuildId build) {
    forgotten.add(build);
    builds.remove(build);
    secondFiles.removeIf(file -> file.build().equals(build));
    countTails();
  }

  private void countTails() {
    tailBytes =
        builds.values().stream()
            .flatMap(partitions -> partitions.open.values().stream())
            .mapToLong(OpenStagedFile::tailBytes)
            .sum();
  }

  private BuildPartitions partitionsOf(BuildId build) {
    return builds.computeIfAbsent(build, unused -> new BuildPartitions());
  }
}
