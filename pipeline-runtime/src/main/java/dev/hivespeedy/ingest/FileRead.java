package dev.hivespeedy.ingest;

import dev.hivespeedy.format.DamagedFileException;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.RawFileReader;
import dev.hivespeedy.format.RecordSink;
import dev.hivespeedy.ledger.LogEntry.Receipt;
import dev.hivespeedy.staged.Reject;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.table.DynamicColumn;
import java.util.List;
import java.util.Optional;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One raw file being read. Compressed files cannot be entered in the middle, so after a failover it
 * is read from its start, and the records that the checkpoint has are passed over.
 */
final class FileRead implements RecordSink, AutoCloseable {
  private final WorkItem item;
  private final String source;
  private final CheckedInputStream stored;
  private final RawFileReader reader;
  private final Blocks blocks;
  private long records;

  FileRead(WorkItem item, Store store, List<DynamicColumn> dynamic, Blocks blocks) {
    this.item = item;
    this.source = store.location().describe(item.file().key());
    this.stored = Checksum.checking(store.open(item.file()));
    this.reader = new RawFileReader(stored, dynamic);
    this.blocks = blocks;
    blocks.begin(item);
  }

  /** Reads a little more. Gives the receipt at the end. */
  Optional<Receipt> step() {
    try {
      return reader.read(this) ? Optional.empty() : Optional.of(finish(null));
    } catch (DamagedFileException e) {
      return Optional.of(finish(e.getMessage()));
    }
  }

  private Receipt finish(@Nullable String damage) {
    blocks.flush();
    return new Receipt(item.file(), Checksum.finish(stored), records, item.notified(), damage);
  }

  /** What is left to do, provided that the blocks are flushed. */
  WorkItem rest() {
    return item.at(item.file(), Math.max(records, item.recordsDone()));
  }

  @Override
  public void record(Partition partition, byte[] bytes, int offset, int length) {
    if (++records > item.recordsDone()) {
      blocks.add(partition, bytes, offset, length);
    }
  }

  @Override
  public void reject(String reason, byte[] bytes, int offset, int length) {
    byte[] line = Reject.of(source, reason, bytes, offset, length).toJson();
    record(Partition.REJECTS, line, 0, line.length);
  }

  @Override
  public void close() {
    reader.close();
  }
}
