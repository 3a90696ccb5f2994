package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.codec.Compressor;
import dev.hivespeedy.format.value.ValueWriter;

/**
 * Holds rows by column, and then writes them as a key section (the lengths) and a value section.
 */
final class RowGroup implements AutoCloseable {
  /** Stands where a row group's length would, to say that the sync marker follows. */
  private static final int SYNC_ESCAPE = -1;

  private final ColumnCells[] columns;
  private final EncoderBuffers buffers;
  private final Compressor compressor;
  private final byte[] syncMarker;
  private final Bytes key = new Bytes();
  private final Bytes values;
  private int rows;
  private long size;

  RowGroup(
      ColumnCells[] columns, EncoderBuffers buffers, Compressor compressor, byte[] syncMarker) {
    this.columns = columns;
    this.buffers = buffers;
    this.values = buffers.values();
    this.compressor = compressor;
    this.syncMarker = syncMarker;
  }

  /** Returns one writer for each column. The row that they get is then kept or dropped. */
  ValueWriter[] cells() {
    return columns;
  }

  void keepRow() {
    // Each row counts as a byte, so that a group of empty rows also becomes full.
    long total = ++rows;
    for (ColumnCells column : columns) {
      column.keepCell();
      total += column.size();
    }
    size = total;
  }

  void dropRow() {
    for (ColumnCells column : columns) {
      column.dropCell();
    }
  }

  /** About how many bytes the rows take before compression. */
  long size() {
    return size;
  }

  /**
   * Appends the group and empties it. An empty group writes nothing: two sync markers in a row make
   * Hive and Spark lose rows silently, and one at a file's end breaks Trino.
   */
  void moveTo(Bytes out) {
    if (rows == 0) {
      return;
    }
    buildSections();
    out.putInt(SYNC_ESCAPE);
    out.put(syncMarker);
    // RCFile's record length adds the key's plain size to the values' compressed size.
    out.putInt(key.size() + values.size());
    out.putInt(key.size());
    out.putInt(0);
    int keyStart = out.size();
    compressor.compress(key, out);
    out.setInt(keyStart - Integer.BYTES, out.size() - keyStart);
    out.put(values);
    buffers.clearGroup();
    for (ColumnCells column : columns) {
      column.forgetCells();
    }
    rows = 0;
    size = 0;
  }

  private void buildSections() {
    key.clear();
    Writables.putVLong(rows, key);
    for (ColumnCells column : columns) {
      int start = values.size();
      compressor.compress(column.data, values);
      Writables.putVLong(values.size() - start, key);
      Writables.putVLong(column.data.size(), key);
      column.lengths.writeTo(key);
    }
  }

  @Override
  public void close() {
    compressor.close();
  }
}
