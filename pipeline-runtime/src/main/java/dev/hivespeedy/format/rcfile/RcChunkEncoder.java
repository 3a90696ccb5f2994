package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.ChunkEncoder;
import dev.hivespeedy.format.ChunkEncoder.Encoded;
import dev.hivespeedy.format.RejectSink;
import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.value.RowConverter;
import dev.hivespeedy.format.value.UnfitValueException;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

/** Fills one row group at a time, and appends each to the chunk. */
final class RcChunkEncoder implements ChunkEncoder {
  /** A converter's buffers stay as large as each column's largest value has made them. */
  private static final int LARGE_RECORD_BYTES = 256 << 10;

  private final Supplier<RowConverter> converters;
  private final RowGroup group;
  private final long rowGroupBytes;
  private final Bytes chunk;
  private final Buffers buffers;
  private RowConverter converter;
  private long rows;
  private boolean closed;

  RcChunkEncoder(
      Supplier<RowConverter> converters, RowGroup group, Buffers buffers, long rowGroupBytes) {
    this.converters = converters;
    this.converter = converters.get();
    this.group = group;
    this.buffers = buffers;
    this.chunk = buffers.chunk();
    this.rowGroupBytes = rowGroupBytes;
  }

  @Override
  public void add(byte[] lines, int offset, int length, RejectSink rejects) {
    int at = offset;
    while (at < offset + length) {
      at = JsonText.isBlank(lines[at]) ? at + 1 : addRecord(lines, at, rejects);
    }
  }

  private int addRecord(byte[] lines, int start, RejectSink rejects) {
    int end = converter.scan(lines, start);
    try {
      converter.write(group.cells());
    } catch (UnfitValueException e) {
      group.dropRow();
      rejects.reject(e.reason(), lines, start, end - start);
      return end;
    } finally {
      if (end - start > LARGE_RECORD_BYTES) {
        converter = converters.get();
      }
    }
    group.keepRow();
    rows++;
    if (group.size() >= rowGroupBytes) {
      group.moveTo(chunk);
    }
    return end;
  }

  @Override
  public long size() {
    return chunk.size();
  }

  @Override
  public Encoded finish() {
    group.moveTo(chunk);
    Encoded encoded = new Encoded(ByteBuffer.wrap(chunk.array(), 0, chunk.size()), rows);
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
