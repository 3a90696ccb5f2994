package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry.Answer;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.LogEntry.Vanished;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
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
  private final Store source;
  private final PeriodFeeds feeds;
  private final RoutingCache routings;
  private final BlockBuilder blocks;
  private final Consumer<LogMessage> signals;
  private final Queue<ReadTask> queue =
      new PriorityQueue<>(Comparator.comparing(ReadTask::newestPeriod).reversed());
  private final Set<BuildId> forgotten = new HashSet<>();
  private @Nullable OpenRawFile current;

  public ReadWorker(
      PipelineStores storage, Table table, BlockBuilder blocks, Consumer<LogMessage> signals) {
    this.source = storage.source();
    this.feeds = PeriodFeeds.of(table);
    this.routings = new RoutingCache(storage.ledger(), table);
    this.blocks = blocks;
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
    byRouting
        .keySet()
        .iterator()
        .next()
        .ifPresentOrElse(
            routing -> read(item, () -> new OpenRawFile(item, source, feeds, routing, blocks)),
            () -> doubt(item.builds(), "the ledger has lost its start"));
  }

  private void read(ReadTask item, Supplier<OpenRawFile> file) {
    try {
      current = file.get();
      current.step().ifPresent(this::answer);
    } catch (StoreException.Gone e) {
      interrupted(item, e, () -> readCurrentVersion(item));
    } catch (StoreException.Refused e) {
      var receipt = new Receipt(item.file(), null, 0, item.notified(), e.getMessage());
      interrupted(item, e, () -> answer(item, receipt));
    }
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
  }

  @Override
  public void close() {
    closeCurrent();
    blocks.close();
  }
}
