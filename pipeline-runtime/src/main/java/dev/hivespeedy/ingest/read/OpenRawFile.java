package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.raw.EventTimeRange;
import dev.hivespeedy.format.raw.RawFileReader;
import dev.hivespeedy.format.raw.RecordSink;
import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.memory.RawFileMemory;
import dev.hivespeedy.pipeline.staged.Reject;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One raw file being read. Compressed files cannot be entered in the middle, so after a failover it
 * is read from its start, and the records that the checkpoint has are passed over.
 */
final class OpenRawFile implements RecordSink, AutoCloseable {
  private final ReadTask item;
  private final String source;
  private final CheckedInputStream stored;
  private final RawFileReader reader;
  private final BlockBuilder blocks;

  /** One for each period that the file can feed, oldest first. */
  private final List<Feed> feeds = new ArrayList<>();

  private final Feed own;
  private final EventTimeRange window;

  /** False for a build of 0.1.0's, which rejects the records of later periods. */
  private final boolean countsOtherPeriods;

  private long records;

  /** The records of one period. Unless the item has a build of it, they are another reading's. */
  private final class Feed implements RecordSink {
    final Period period;
    final @Nullable BuildId build;
    final BlockBuilder.@Nullable BuildBuffers share;
    long taken;

    Feed(Period period) {
      build =
          item.builds().stream()
              .filter(each -> each.period().equals(period))
              .findAny()
              .orElse(null);
      share = build == null ? null : blocks.buffersOf(feeds.size(), build);
      this.period = period;
    }

    @Override
    public void record(Partition partition, byte[] bytes, int offset, int length) {
      taken++;
      if (++records > item.recordsDone() && share != null) {
        share.add(partition, bytes, offset, length);
      }
    }

    @Override
    public void reject(Rejection why, byte[] bytes, int offset, int length) {
      byte[] line = Reject.of(source, why, bytes, offset, length).toJson();
      record(Partition.REJECTS, line, 0, line.length);
    }
  }

  OpenRawFile(
      ReadTask item,
      Store store,
      PeriodFeeds tableFeeds,
      Routing routing,
      BlockBuilder blocks,
      RawFileMemory memory) {
    this.item = item;
    this.source = store.location().describe(item.file().key());
    this.stored = Checksum.checking(store.open(item.file()));
    this.reader = new RawFileReader(stored, routing, memory);
    this.blocks = blocks;
    blocks.begin(item.file().key());
    EventTime time = routing.eventTime();
    countsOtherPeriods = time != null && time.maxLead() != null;
    window = new EventTimeRange(tableFeeds.under(time), item.period());
    window.periods().forEach(period -> feeds.add(new Feed(period)));
    own = feeds.get(window.periods().indexOf(item.period()));
  }

  /** Reads a little more. At the end it gives each build's receipt. */
  Optional<Map<BuildId, Receipt>> step() {
    try {
      return reader.read(this) ? Optional.empty() : Optional.of(finish(null));
    } catch (DamagedFileException e) {
      return Optional.of(finish(e.getMessage()));
    }
  }

  private Map<BuildId, Receipt> finish(@Nullable String damage) {
    blocks.flush();
    Checksum checksum = Checksum.finish(stored);
    Map<BuildId, Receipt> receipts = new LinkedHashMap<>();
    for (BuildId build : item.builds()) {
      long taken =
          feeds.stream()
              .filter(feed -> build.equals(feed.build))
              .mapToLong(feed -> feed.taken)
              .sum();
      receipts.put(
          build,
          new Receipt(
              item.file(),
              checksum,
              taken,
              item.notified(),
              damage,
              countsOtherPeriods && build.equals(own.build) ? recordsOfOtherPeriods() : null,
              item.period().compareTo(build.period()) < 0));
    }
    return receipts;
  }

  private Map<Period, Long> recordsOfOtherPeriods() {
    Map<Period, Long> counts = new TreeMap<>();
    feeds.stream()
        .filter(feed -> feed != own && feed.taken > 0)
        .forEach(feed -> counts.put(feed.period, feed.taken));
    return counts;
  }

  /** What is left to do, provided that the blocks are flushed. */
  ReadTask rest() {
    return item.at(item.file(), Math.max(records, item.recordsDone()));
  }

  @Override
  public RecordSink at(long wallSeconds) throws UnfitValueException {
    return feeds.get(window.indexOf(wallSeconds));
  }

  @Override
  public void record(Partition partition, byte[] bytes, int offset, int length) {
    own.record(partition, bytes, offset, length);
  }

  @Override
  public void reject(Rejection why, byte[] bytes, int offset, int length) {
    own.reject(why, bytes, offset, length);
  }

  @Override
  public void close() {
    reader.close();
  }
}
