package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.ingest.message.Block;
import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry.Answer;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.LogEntry.Vanished;
import dev.hivespeedy.memory.HeapTooSmallException;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.memory.RawFileMemory;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Step 2, Read: turns raw files into blocks and receipts, in steps short enough to yield between.
 */
public final class ReadWorker implements AutoCloseable {
  /** How long one step waits for the memory of a large record. */
  private static final Duration MEMORY_WAIT = Duration.ofMillis(50);

  private final PipelineStores storage;
  private final Store source;
  private final PeriodFeeds feeds;
  private final RawFileMemory memory;
  private final Consumer<Block> out;
  private final RoutingCache routings;
  private final BlockBuilder blocks;
  private final Consumer<LogMessage> signals;
  private final Queue<ReadTask> queue =
      new PriorityQueue<>(Comparator.comparing(ReadTask::newestPeriod).reversed());
  private final Set<BuildId> forgotten = new HashSet<>();

  /** The files that were closed at a large record, and are opened again only with memory for it. */
  private final Set<StoredFile> withLargeRecords = new HashSet<>();

  private @Nullable OpenRawFile current;

  /**
   * Makes one reader.
   *
   * @param writers how many writers the blocks are divided among
   */
  public ReadWorker(
      PipelineStores storage,
      Table table,
      MemoryBudget budget,
      int writers,
      Consumer<Block> out,
      Consumer<LogMessage> signals) {
    this.storage = storage;
    this.source = storage.source();
    this.feeds = PeriodFeeds.of(table);
    this.routings = new RoutingCache(storage.ledger(), table);
    this.memory = new RawFileMemory(budget);
    this.blocks = new BlockBuilder(writers, budget, out, this::stageDirectly);
    this.out = out;
    this.signals = signals;
  }

  public void add(List<ReadTask> items) {
    items.stream().filter(item -> !isForgotten(item)).forEach(queue::add);
  }

  public void forget(BuildId build) {
    forgotten.add(build);
    routings.forget(build);
    queue.removeIf(this::isForgotten);
    if (current != null && isForgotten(current.rest())) {
      closeCurrent();
    }
  }

  public boolean hasWork() {
    return current != null || !queue.isEmpty();
  }

  public void step() {
    if (current != null) {
      OpenRawFile open = current;
      read(open.rest(), () -> open);
      return;
    }
    ReadTask item = queue.remove().without(forgotten);
    if (!item.canResume()) {
      doubt(item.builds(), "an earlier release had read part of a raw file");
      return;
    }
    Map<Optional<Routing>, List<BuildId>> byRouting =
        item.builds().stream()
            .collect(Collectors.groupingBy(routings::of, LinkedHashMap::new, Collectors.toList()));
    if (byRouting.size() > 1) {
      // After an edit, a late build still reads the keys that its revision did.
      byRouting.values().forEach(builds -> queue.add(item.forBuilds(builds)));
      return;
    }
    if (withLargeRecords.contains(item.file()) && !memory.tryReserveLargeRecords(MEMORY_WAIT)) {
      queue.add(item);
      return;
    }
    withLargeRecords.remove(item.file());
    byRouting
        .keySet()
        .iterator()
        .next()
        .ifPresentOrElse(
            routing ->
                read(item, () -> new OpenRawFile(item, source, feeds, routing, blocks, memory)),
            () -> {
              closeCurrent();
              doubt(item.builds(), "the ledger has lost its start");
            });
  }

  private void read(ReadTask item, Supplier<OpenRawFile> file) {
    try {
      current = file.get();
      current.step().ifPresent(this::answer);
    } catch (RawFileMemory.BusyException e) {
      // As after a failover, the next reading passes over the records that were sent.
      queue.add(current == null ? item : current.rest());
      withLargeRecords.add(item.file());
      closeCurrent();
    } catch (OutOfMemoryError e) {
      throw new HeapTooSmallException(
          e, "reading " + source.location().describe(item.file().key()));
    } catch (StoreException.Gone e) {
      interrupted(item, e, () -> readCurrentVersion(item));
    } catch (StoreException.Refused e) {
      var receipt = new Receipt(item.file(), null, 0, item.notified(), e.getMessage());
      interrupted(item, e, () -> answer(item, receipt));
    }
  }

  /**
   * Puts a large record into a staged file of its own. If it went to a writer, Flink would keep a
   * buffer of its size in this subtask for good, and every writer might hold such a record at once.
   */
  private void stageDirectly(Block block) {
    BuildId build = block.build();
    String key = FileKeys.newStagedFile(build, storage.nonce());
    byte[] frame = block.frame();
    try {
      storage.staging().put(key, ByteBuffer.wrap(frame));
    } catch (StoreException.Gone | StoreException.Refused e) {
      // The callers would take these two for faults of the raw file.
      throw new IllegalStateException("Cannot stage a large record", e);
    }
    out.accept(
        new Block(
            block.writer(),
            build,
            block.partition(),
            block.records(),
            block.jsonBytes(),
            new byte[0]));
    Checksum checksum = Checksum.of(frame, 0, frame.length);
    signals.accept(
        new LogMessage.Entry(
            build,
            new FileStaged(
                block.partition(),
                key,
                frame.length,
                block.jsonBytes(),
                block.records(),
                checksum)));
  }

  /** Records that were passed on cannot be taken back, so they cost the build. */
  private void interrupted(ReadTask item, StoreException cause, Runnable ifUntouched) {
    long passedOn = (current == null ? item : current.rest()).recordsDone();
    closeCurrent();
    if (passedOn == 0) {
      ifUntouched.run();
    } else {
      doubt(item.builds(), "a raw file was only partly read: " + cause.getMessage());
    }
  }

  private void doubt(List<BuildId> builds, String reason) {
    builds.forEach(build -> signals.accept(new LogMessage.Doubt(build, reason)));
  }

  private void readCurrentVersion(ReadTask item) {
    String key = item.file().key();
    source
        .head(key)
        .ifPresentOrElse(
            version -> queue.add(item.at(version, 0)), () -> answer(item, new Vanished(key)));
  }

  private void answer(ReadTask item, Answer toAll) {
    closeCurrent();
    item.builds().forEach(build -> signals.accept(new LogMessage.Entry(build, toAll)));
  }

  private void answer(Map<BuildId, Receipt> receipts) {
    closeCurrent();
    receipts.forEach((build, receipt) -> signals.accept(new LogMessage.Entry(build, receipt)));
  }

  /** Passes on all that was read, so that {@link #save} need hold no record. */
  public void flush() {
    blocks.flush();
  }

  public List<ReadTask> save() {
    List<ReadTask> items = new ArrayList<>(queue);
    if (current != null) {
      items.add(current.rest());
    }
    // No step remembers across a restore what it has forgotten.
    return items.stream().map(item -> item.without(forgotten)).toList();
  }

  private boolean isForgotten(ReadTask item) {
    return forgotten.containsAll(item.builds());
  }

  private void closeCurrent() {
    if (current != null) {
      current.close();
      current = null;
    }
    memory.close();
  }

  @Override
  public void close() {
    closeCurrent();
    blocks.close();
  }
}
