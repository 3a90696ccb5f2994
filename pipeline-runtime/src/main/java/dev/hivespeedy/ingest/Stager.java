package dev.hivespeedy.ingest;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.LogEntry;
import dev.hivespeedy.ledger.Storage;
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
final class Stager {
  /**
   * When files roll.
   *
   * @param rollBytes of JSON in one file
   * @param partBytes of a tail that becomes a part
   * @param budgetBytes of all tails together
   */
  record Limits(long rollBytes, int partBytes, long budgetBytes, int maxPartitions) {}

  /** In Flink's state: one partition of one build. */
  record Saved(BuildId build, Partition partition, boolean active, OpenFile.@Nullable Saved file) {}

  /** This writer's share of one build. */
  private static final class Share {
    final Map<Partition, OpenFile> open = new HashMap<>();
    final Set<Partition> created = new HashSet<>();
    final Set<Partition> active = new HashSet<>();
    boolean sealed;
  }

  private final Storage storage;
  private final Limits limits;
  private final Consumer<Signal> signals;
  private final Map<BuildId, Share> shares = new LinkedHashMap<>();
  private final Set<BuildId> forgotten = new HashSet<>();

  /** Second files of a partition, which a change of parallelism brought here. */
  private final List<OpenFile> surplus = new ArrayList<>();

  private long tailBytes;

  Stager(Storage storage, Limits limits, Consumer<Signal> signals, List<Saved> restored) {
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
      var file = new OpenFile(saved.build(), saved.partition(), saved.file());
      if (share.open.putIfAbsent(saved.partition(), file) != null) {
        surplus.add(file);
      }
    }
  }

  void append(Block block) {
    BuildId build = block.build();
    Partition partition = block.partition();
    if (forgotten.contains(build)) {
      return;
    }
    Share share = share(build);
    if (share.created.add(partition)) {
      signals.accept(new Signal.Entry(build, new LogEntry.PartitionCreated(partition)));
      if (Partition.countFolders(share.created) > limits.maxPartitions()) {
        signal(new Signal.Entry(build, new LogEntry.Overflow(limits.maxPartitions())));
        forget(build);
        return;
      }
    }
    share.active.add(partition);
    OpenFile file = share.open.computeIfAbsent(partition, unused -> new OpenFile(build, partition));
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

  void obey(Directive.Order order) {
    if (order instanceof Directive.Flush flush && !forgotten.contains(flush.build())) {
      roll(List.copyOf(share(flush.build()).open.values()));
    } else if (order instanceof Directive.Seal seal && !forgotten.contains(seal.build())) {
      share(seal.build()).sealed = true;
    } else if (order instanceof Directive.Forget done) {
      forget(done.build());
    }
  }

  /** Rolls all that sealed builds have. Blocks may still follow, so this is done every time. */
  void beforeCheckpoint() {
    List<OpenFile> due = new ArrayList<>(surplus);
    surplus.clear();
    shares.values().stream().filter(s -> s.sealed).forEach(s -> due.addAll(s.open.values()));
    roll(due);
    shares.forEach(
        (build, share) -> {
          if (share.sealed) {
            share.active.forEach(
                partition ->
                    signal(new Signal.Entry(build, new LogEntry.PartitionInactive(partition))));
            share.active.clear();
          }
        });
  }

  List<Saved> save() {
    List<Saved> saved = new ArrayList<>();
    shares.forEach(
        (build, share) -> {
          for (Partition partition : share.created) {
            OpenFile file = share.open.get(partition);
            boolean active = share.active.contains(partition);
            saved.add(new Saved(build, partition, active, file == null ? null : file.save()));
          }
        });
    return saved;
  }

  private void uploadTail(OpenFile file) {
    try {
      file.uploadTail(storage, signals);
    } catch (StoreException.Gone e) {
      signal(lost(file));
    }
    countTails();
  }

  private void roll(List<OpenFile> files) {
    files.forEach(file -> share(file.build()).open.remove(file.partition(), file));
    storage.parallel().map(files, this::roll).forEach(this::signal);
    countTails();
  }

  private Signal roll(OpenFile file) {
    try {
      return file.roll(storage);
    } catch (StoreException.Gone e) {
      return lost(file);
    }
  }

  private static Signal lost(OpenFile file) {
    return new Signal.Doubt(file.build(), "the upload of a staged file has expired");
  }

  private void signal(Signal signal) {
    signals.accept(signal);
    if (signal instanceof Signal.Doubt) {
      forget(signal.build());
    }
  }

  /** Enough to free a quarter of the budget. Small staged files cost the table nothing. */
  private List<OpenFile> largestTails() {
    List<OpenFile> files = new ArrayList<>();
    shares.values().forEach(share -> files.addAll(share.open.values()));
    files.sort(Comparator.comparingInt(OpenFile::tailBytes).reversed());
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
            .mapToLong(OpenFile::tailBytes)
            .sum();
  }

  private Share share(BuildId build) {
    return shares.computeIfAbsent(build, unused -> new Share());
  }
}
