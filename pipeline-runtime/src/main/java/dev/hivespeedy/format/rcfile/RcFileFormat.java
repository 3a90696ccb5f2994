package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.Encoding;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An RCFile is a header that ends in a sync marker, and then row groups that each begin with that
 * marker. It has no footer.
 */
final class RcFileFormat implements TableFormat {
  private static final byte[] MAGIC_AND_VERSION = {'R', 'C', 'F', 1};
  private static final int USUAL_ROW_GROUP_BYTES = 4 << 20;

  private final Encoding encoding;
  private final List<TypedColumn> columns;
  private final byte[] syncMarker;

  RcFileFormat(Encoding encoding, UUID syncMarker) {
    this.encoding = encoding;
    columns =
        encoding.columns().stream()
            .map(column -> RcFileType.checked(column, encoding.serde()))
            .toList();
    this.syncMarker =
        ByteBuffer.allocate(2 * Long.BYTES)
            .putLong(syncMarker.getMostSignificantBits())
            .putLong(syncMarker.getLeastSignificantBits())
            .array();
  }

  @Override
  public String extension() {
    return ".rc";
  }

  @Override
  public byte[] header() {
    Bytes header = new Bytes();
    header.put(MAGIC_AND_VERSION);
    boolean compressed = encoding.compression() != Compression.NONE;
    header.put(compressed ? 1 : 0);
    if (compressed) {
      Writables.putText(Codec.hadoopClass(encoding.compression()), header);
    }
    header.putInt(1); // entries of metadata
    Writables.putText("hive.io.rcfile.column.number", header);
    Writables.putText(Integer.toString(columns.size()), header);
    header.put(syncMarker);
    return header.toArray();
  }

  @Override
  public byte[] footer(List<ChunkIndex> chunks) {
    return new byte[0];
  }

  @Override
  public ChunkEncoder newEncoder(long chunkBytes) {
    EncoderBuffers buffers = EncoderBuffers.take(columns.size(), chunkBytes);
    return new RcChunkEncoder(
        columns,
        encoding.timeZone(),
        new RowGroup(
            newCells(buffers.columns()), buffers, Codec.newCompressor(encoding), syncMarker),
        buffers,
        Math.min(chunkBytes, USUAL_ROW_GROUP_BYTES));
  }

  @Override
  public long encoderHeapBytes(long jsonBytes) {
    return RcChunkEncoder.heapBytes(columns.size(), jsonBytes);
  }

  @Override
  public long footerHeapBytes(long indexBytes) {
    return 0;
  }

  private ColumnCells[] newCells(List<Bytes> data) {
    var times = new StoredTimes(encoding.timestampZone());
    var syntax = new TextSyntax(encoding.delimiters());
    ColumnCells[] cells = new ColumnCells[columns.size()];
    Arrays.setAll(
        cells,
        i ->
            switch (encoding.serde()) {
              case LAZY_BINARY_COLUMNAR -> new BinaryCells(data.get(i), times);
              case COLUMNAR -> new TextCells(data.get(i), syntax);
            });
    return cells;
  }

  @Override
  public void read(Path file, long splitBytes, Consumer<List<@Nullable Object>> rows) {
    new HiveReader(columns, encoding).read(file, splitBytes, rows);
  }

  @Override
  public int columnsIn(Path file) {
    return new HiveReader(columns, encoding).columnsIn(file);
  }
}
