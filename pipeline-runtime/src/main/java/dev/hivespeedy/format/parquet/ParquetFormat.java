package dev.hivespeedy.format.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.chunk.StoredTime;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.WallClock;
import dev.hivespeedy.format.vector.ChunkWriter;
import dev.hivespeedy.format.vector.HeapEstimate;
import dev.hivespeedy.format.vector.VectorFormat;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Parquet files. Only the footer and the page indexes hold offsets, so row groups can be
 * concatenated unchanged.
 */
final class ParquetFormat extends VectorFormat {
  private final MessageType schema;
  private final List<@Nullable String> keyValues;

  ParquetFormat(Encoding encoding) {
    this(encoding, encoding.columns().stream().map(TypedColumn::new).toList());
  }

  private ParquetFormat(Encoding encoding, List<TypedColumn> columns) {
    super(encoding, columns, estimateHeap(columns));
    schema = ParquetSchema.of(columns, encoding);
    keyValues = Collections.nCopies(schema.getFieldCount() - columns.size(), null);
  }

  private ParquetFormat(ParquetFormat table, List<@Nullable String> keyValues) {
    super(table.encoding, table.columns, table.heap);
    schema = table.schema;
    this.keyValues = keyValues;
  }

  @Override
  public TableFormat inPartition(List<@Nullable String> values) {
    return encoding.iceberg() == null ? this : new ParquetFormat(this, values);
  }

  @Override
  public String extension() {
    return ".parquet";
  }

  @Override
  public byte[] header() {
    return ParquetFileWriter.MAGIC.clone();
  }

  @Override
  protected byte[] joinIndexes(List<ChunkIndex> chunks) throws IOException {
    return JoinedFooter.of(chunks);
  }

  /** An INT96 is an instant to the nanosecond, and an INT64 a wall-clock time in microseconds. */
  @Override
  public StoredTime newStoredTime() {
    ZoneId zone = encoding.int96Zone();
    ZonedTimes instants = zone == null ? null : new ZonedTimes(zone, encoding.timeZone());
    return new StoredTime() {
      @Override
      public long seconds(WallClock time) throws UnfitValueException {
        return instants == null ? time.seconds() : instants.epochSecond(time);
      }

      @Override
      public int nanos(WallClock time) {
        return instants == null ? time.nanos() / 1000 * 1000 : time.nanos();
      }
    };
  }

  @Override
  protected ChunkWriter.Factory newWriterFactory() {
    ZoneId zone = encoding.int96Zone();
    StoredTime times = newStoredTime();
    Map<String, String> metadata = zone == null ? Map.of() : Int96.footerMetadata(zone);
    return new ChunkWriter.Factory() {
      @Override
      public ChunkWriter open(Bytes out) {
        return new RowGroupWriter(schema, metadata, keyValues, new PageCompressor(encoding), out);
      }

      @Override
      public long storedSeconds(WallClock time) throws UnfitValueException {
        return times.seconds(time);
      }
    };
  }

  /** The figures are measured, and EncoderHeapTest checks them against the library. */
  private static HeapEstimate estimateHeap(List<TypedColumn> columns) {
    int all = HeapEstimate.countColumns(columns);
    long perColumn = all * (40L << 10) + HeapEstimate.countTextColumns(columns) * (16L << 10);
    return new HeapEstimate(
        all, perColumn, /* dictionaryValueBytes= */ 100, /* emptyFooterBytes= */ 0);
  }

  @Override
  public void read(Path file, long splitBytes, Consumer<List<@Nullable Object>> rows) {
    ZoneId readersZone = requireNonNullElse(encoding.int96Zone(), encoding.timestampZone());
    new ParquetRows(columns, readersZone).read(file, splitBytes, rows);
  }

  @Override
  public int columnsIn(Path file) {
    return ParquetRows.columnsIn(file);
  }
}
