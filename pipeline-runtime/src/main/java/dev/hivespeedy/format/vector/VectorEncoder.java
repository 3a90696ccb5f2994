package dev.hivespeedy.format.vector;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.chunk.ChunkEncoder.Encoded;
import dev.hivespeedy.format.chunk.RowEncoder;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.format.value.ValueWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows in a batch of column vectors, and passes each full batch to a {@link ChunkWriter}.
 */
final class VectorEncoder extends RowEncoder {
  private static final int BATCH_BYTES = 1 << 20;

  private final ChunkWriter.Factory writers;
  private final HeapEstimate heap;
  private final VectorizedRowBatch batch;
  private final VectorCells[] cells;
  private final List<VectorSlots> nodes = new ArrayList<>();
  private final Bytes chunk = new Bytes();
  private @Nullable ChunkWriter writer;
  private long batchBytes;
  private long plainBytes;
  private long rows;

  VectorEncoder(
      List<TypedColumn> columns, ZoneId zone, ChunkWriter.Factory writers, HeapEstimate heap) {
    super(columns, zone);
    this.writers = writers;
    this.heap = heap;
    batch = new VectorizedRowBatch(columns.size(), 0);
    cells = new VectorCells[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      VectorSlots slots = new VectorSlots(columns.get(i).type());
      slots.withDescendants().forEach(nodes::add);
      batch.cols[i] = slots.vector;
      cells[i] = new VectorCells(slots, writers);
    }
  }

  @Override
  protected ValueWriter[] cells() {
    return cells;
  }

  @Override
  protected void keepRow() {
    batch.size++;
    rows++;
    endRow();
  }

  @Override
  protected void dropRow() {
    endRow();
  }

  /**
   * A dropped row's values stay in the vectors' buffers, so they also count toward a full batch.
   */
  private void endRow() {
    for (VectorCells column : cells) {
      batchBytes += column.cellBytes();
      column.beginCell(batch.size);
    }
    if (batch.size == VectorizedRowBatch.DEFAULT_SIZE || batchBytes >= BATCH_BYTES) {
      writeBatch();
    }
  }

  private void writeBatch() {
    if (batch.size > 0) {
      Uncheck.run(() -> writer().write(batch));
      plainBytes += batchBytes;
    }
    batch.size = 0;
    batchBytes = 0;
    for (VectorCells column : cells) {
      column.clear();
    }
  }

  private ChunkWriter writer() throws IOException {
    if (writer == null) {
      chunk.clear();
      writer = writers.open(chunk);
    }
    return writer;
  }

  /**
   * Assumes that the chunk compresses to half. A chunk that does not compress is twice this size.
   */
  @Override
  public long size() {
    return (plainBytes + batchBytes) / 2;
  }

  @Override
  public long heapBytes() {
    return heap.forContent(nodes);
  }

  @Override
  public Encoded finish() {
    writeBatch();
    if (writer == null) {
      return new Encoded(ByteBuffer.allocate(0), 0, 0);
    }
    try {
      int indexBytes = writer.finish();
      return new Encoded(ByteBuffer.wrap(chunk.array(), 0, chunk.size()), indexBytes, rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    ChunkWriter open = writer;
    writer = null;
    plainBytes = 0;
    rows = 0;
    for (VectorSlots node : nodes) {
      node.values = 0;
      node.valueBytes = 0;
    }
    if (open != null) {
      open.close();
    }
  }
}
