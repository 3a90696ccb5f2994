package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.chunk.ChunkEncoder.Encoded;
import dev.hivespeedy.format.chunk.RowEncoder;
import dev.hivespeedy.format.value.KeyUsage;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.format.value.ValueWriter;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;

/** Fills one row group at a time, and appends each to the chunk. */
final class RcChunkEncoder extends RowEncoder {
  private final RowGroup group;
  private final long rowGroupBytes;
  private final Bytes chunk;
  private final EncoderBuffers buffers;
  private long rows;
  private boolean closed;

  RcChunkEncoder(
      List<TypedColumn> columns,
      ZoneId zone,
      KeyUsage keys,
      RowGroup group,
      EncoderBuffers buffers,
      long rowGroupBytes) {
    super(columns, zone, keys);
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
