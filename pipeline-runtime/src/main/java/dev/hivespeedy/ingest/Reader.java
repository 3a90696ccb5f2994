package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.LogEntry.Answer;
import dev.hivespeedy.ledger.LogEntry.Receipt;
import dev.hivespeedy.ledger.LogEntry.Vanished;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Partitioning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Step 2, Read: turns raw files into blocks and receipts, in steps short enough to yield between.
 */
final class Reader implements AutoCloseable {
  private final Store source;
  private final Partitioning partitioning;
  private final Blocks blocks;
  private final Consumer<Signal> signals;
  private final Queue<WorkItem> queue =
      new PriorityQueue<>(Comparator.comparing(WorkItem::newestPeriod).reversed());
  private final Set<BuildId> forgotten = new HashSet<>();
  private @Nullable FileRead current;

  Reader(Store source, Partitioning partitioning, Blocks blocks, Consumer<Signal> signals) {
    this.source = source;
    this.partitioning = partitioning;
    this.blocks = blocks;
    this.signals = signals;
  }

  void add(List<WorkItem> items) {
    items.stream().filter(item -> !isForgotten(item)).forEach(queue::add);
  }

  void forget(BuildId build) {
    forgotten.add(build);
    queue.removeIf(this::isForgotten);
    if (current != null && isForgotten(current.rest())) {
      closeCurrent();
    }
  }

  boolean hasWork() {
    return current != null || !queue.isEmpty();
  }

  void step() {
    WorkItem item = current == null ? queue.remove() : current.rest();
    try {
      if (current == null) {
        current = new FileRead(item, source, partitioning, blocks);
      }
      current.step().ifPresent(this::answer);
    } catch (StoreException.Gone e) {
      interrupted(item, e, () -> readCurrentVersion(item));
    } catch (StoreException.Refused e) {
      var receipt = new Receipt(item.file(), null, 0, item.notified(), e.getMessage());
      interrupted(item, e, () -> answer(item, receipt));
    }
  }

  /** Records that were passed on cannot be taken back, so they cost the build. */
  private void interrupted(WorkItem item, StoreException cause, Runnable ifUntouched) {
    long passedOn = (current == null ? item : current.rest()).recordsDone();
    closeCurrent();
    if (passedOn == 0) {
      ifUntouched.run();
    } else {
      String reason = "a raw file was only partly read: " + cause.getMessage();
      item.builds().forEach(build -> signals.accept(new Signal.Doubt(build, reason)));
    }
  }

  private void readCurrentVersion(WorkItem item) {
    String key = item.file().key();
    source
        .head(key)
        .ifPresentOrElse(
            version -> queue.add(item.at(version, 0)), () -> answer(item, new Vanished(key)));
  }

  private void answer(WorkItem item, Answer toAll) {
    closeCurrent();
    item.builds().forEach(build -> signals.accept(new Signal.Entry(build, toAll)));
  }

  private void answer(Map<BuildId, Receipt> receipts) {
    closeCurrent();
    receipts.forEach((build, receipt) -> signals.accept(new Signal.Entry(build, receipt)));
  }

  /** Passes on all that was read, so that {@link #save} need hold no record. */
  void flush() {
    blocks.flush();
  }

  List<WorkItem> save() {
    List<WorkItem> items = new ArrayList<>(queue);
    if (current != null) {
      items.add(current.rest());
    }
    // No step remembers across a restore what it has forgotten.
    return items.stream().map(item -> item.without(forgotten)).toList();
  }

  private boolean isForgotten(WorkItem item) {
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
