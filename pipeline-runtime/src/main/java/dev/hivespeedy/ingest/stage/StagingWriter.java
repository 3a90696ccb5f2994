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

/** Step 3, Stage: appends blocks to one open file per partition, and rolls the files. */
public final class StagingWriter {
  /**
   * When files roll.
   *
   * @param rollBytes of JSON in one file
   * @param partBytes of a tail that becomes a part
   * @param budgetBytes of all tails together
   */
  public record Limits(long rollBytes, int partBytes, long budgetBytes, int maxPartitions) {}

  /** In Flink's state: one partition of one build. */
  public record Saved(
      BuildId build, Partition partition, boolean active, OpenStagedFile.@Nullable Saved file) {}

  /** This writer's share of one build. */
  private static final class Share {
    final Map<Partition, OpenStagedFile> open = new HashMap<>();
    final Set<Partition> created = new HashSet<>();
    final Set<Partition> active = new HashSet<>();
    boolean sealed;
  }

  private final PipelineStores storage;
  private final Limits limits;
  private final Consumer<LogMessage> signals;
  private final Map<BuildId, Share> shares = new LinkedHashMap<>();
  private final Set<BuildId> forgotten = new HashSet<>();

  /** Second files of a partition, which a change of parallelism brought here. */
  private final List<OpenStagedFile> surplus = new ArrayList<>();

  private long tailBytes;

  public StagingWriter(
      PipelineStores storage, Limits limits, Consumer<LogMessage> signals, List<Saved> restored) {
    this.storage = storage;
    this.limits = limits;
    this.signals = signals;
    restored.forEach(this::restore);
    countTails();
  }

  private void restore(Saved saved) {
    Share share = share(saved.build());
    share.created.add(saved.partition());
    if (saved.active()) {
      share.active.add(saved.partition());
    }
    if (saved.file() != null) {
      var file = new OpenStagedFile(saved.build(), saved.partition(), saved.file());
      if (share.open.putIfAbsent(saved.partition(), file) != null) {
        surplus.add(file);
      }
    }
  }

  public void append(Block block) {
    BuildId build = block.build();
    Partition partition = block.partition();
    if (forgotten.contains(build)) {
      return;
    }
    Share share = share(build);
    if (share.created.add(partition)) {
      signals.accept(new LogMessage.Entry(build, new LogEntry.PartitionCreated(partition)));
      if (Partition.countFolders(share.created) > limits.maxPartitions()) {
        signal(new LogMessage.Entry(build, new LogEntry.Overflow(limits.maxPartitions())));
        forget(build);
        return;
      }
    }
    share.active.add(partition);
    if (block.frame().length == 0) {
      return; // The reader has staged this block itself.
    }
    OpenStagedFile file =
        share.open.computeIfAbsent(partition, unused -> new OpenStagedFile(build, partition));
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
      roll(List.copyOf(share(flush.build()).open.values()));
    } else if (order instanceof PlannerMessage.Seal seal && !forgotten.contains(seal.build())) {
      share(seal.build()).sealed = true;
    } else if (order instanceof PlannerMessage.Forget done) {
      forget(done.build());
    }
  }

  /** Rolls all that sealed builds have. Blocks may still follow, so this is done every time. */
  public void beforeCheckpoint() {
    List<OpenStagedFile> due = new ArrayList<>(surplus);
    surplus.clear();
    shares.values().stream().filter(s -> s.sealed).forEach(s -> due.addAll(s.open.values()));
    roll(due);
    shares.forEach(
        (build, share) -> {
          if (share.sealed) {
            share.active.forEach(
                partition ->
                    signal(new LogMessage.Entry(build, new LogEntry.PartitionInactive(partition))));
            share.active.clear();
          }
        });
  }

  public List<Saved> save() {
    List<Saved> saved = new ArrayList<>();
    shares.forEach(
        (build, share) -> {
          for (Partition partition : share.created) {
            OpenStagedFile file = share.open.get(partition);
            boolean active = share.active.contains(partition);
            saved.add(new Saved(build, partition, active, file == null ? null : file.save()));
          }
        });
    return saved;
  }

  private void uploadTail(OpenStagedFile file) {
    try {
      file.uploadTail(storage, signals);
    } catch (StoreException.Gone e) {
      signal(lost(file));
    }
    countTails();
  }

  private void roll(List<OpenStagedFile> files) {
    files.forEach(file -> share(file.build()).open.remove(file.partition(), file));
    storage.parallel().map(files, this::roll).forEach(this::signal);
    countTails();
  }

  private LogMessage roll(OpenStagedFile file) {
    try {
      return file.roll(storage);
    } catch (StoreException.Gone e) {
      return lost(file);
    }
  }

  private static LogMessage lost(OpenStagedFile file) {
    return new LogMessage.Doubt(file.build(), "the upload of a staged file has expired");
  }

  private void signal(LogMessage signal) {
    signals.accept(signal);
    if (signal instanceof LogMessage.Doubt) {
      forget(signal.build());
    }
  }

  /** Enough to free a quarter of the budget. Small staged files cost the table nothing. */
  private List<OpenStagedFile> largestTails() {
    List<OpenStagedFile> files = new ArrayList<>();
    shares.values().forEach(share -> files.addAll(share.open.values()));
    files.sort(Comparator.comparingInt(OpenStagedFile::tailBytes).reversed());
    int count = 0;
    for (long left = tailBytes; left > limits.budgetBytes() * 3 / 4; count++) {
      left -= files.get(count).tailBytes();
    }
    return files.subList(0, count);
  }

  private void forget(BuildId build) {
    forgotten.add(build);
    shares.remove(build);
    surplus.removeIf(file -> file.build().equals(build));
    countTails();
  }

  private void countTails() {
    tailBytes =
        shares.values().stream()
            .flatMap(share -> share.open.values().stream())
            .mapToLong(OpenStagedFile::tailBytes)
            .sum();
  }

  private Share share(BuildId build) {
    return shares.computeIfAbsent(build, unused -> new Share());
  }
}
