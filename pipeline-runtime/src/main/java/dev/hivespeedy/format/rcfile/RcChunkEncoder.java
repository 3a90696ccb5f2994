package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.chunk.ChunkEncoder.Encoded;
import dev.hivespeedy.format.chunk.RowEncoder;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.format.value.ValueWriter;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;

/** Fills one row group at a time, and appends each to the chunk. */
final class RcChunkEncoder extends RowEncoder {
  /** What an encoder needs beside its content, and what it needs for each column. Measured. */
  private static final int ENCODER_BYTES = 256 << 10;

  private static final int COLUMN_BYTES = 2 << 10;

  private final RowGroup group;
  private final long rowGroupBytes;
  private final Bytes chunk;
  private final EncoderBuffers buffers;
  private long rows;
  private boolean closed;

  RcChunkEncoder(
      List<TypedColumn> columns,
      ZoneId zone,
      RowGroup group,
      EncoderBuffers buffers,
      long rowGroupBytes) {
    super(columns, zone);
    this.group = group;
    this.buffers = buffers;
    this.chunk = buffers.chunk();
    this.rowGroupBytes = rowGroupBytes;
  }

  @Override
  protected ValueWriter[] cells() {
    return group.cells();
  }

  @Override
  protected void keepRow() {
    group.keepRow();
    rows++;
    if (group.size() >= rowGroupBytes) {
      group.moveTo(chunk);
    }
  }

  @Override
  protected void dropRow() {
    group.dropRow();
  }

  @Override
  public long size() {
    return chunk.size();
  }

  @Override
  public long heapBytes() {
    return heapBytes(group.cells().length, chunk.size() + group.size());
  }

  /** A buffer that doubles is in memory three times while it is copied. */
  static long heapBytes(int columns, long contentBytes) {
    return ENCODER_BYTES + (long) COLUMN_BYTES * columns + 3 * contentBytes;
  }

  @Override
  public Encoded finish() {
    group.moveTo(chunk);
    Encoded encoded = new Encoded(ByteBuffer.wrap(chunk.array(), 0, chunk.size()), 0, rows);
    chunk.clear();
    rows = 0;
    return encoded;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      group.close();
      buffers.giveBack();
    }
  }
}
