package dev.hivespeedy.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.BytesOutput;
import dev.hivespeedy.format.vector.ChunkWriter;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Writes a chunk with Parquet's writer, as a file of one row group without its header. That file's
 * page indexes and footer are the chunk's index.
 */
final class RowGroupWriter implements ChunkWriter {
  /** Statistics of longer strings would make a footer larger than its rows. */
  private static final int STATISTICS_BYTES = 256;

  private final MessageType schema;
  private final ParquetProperties properties;
  private final Map<String, String> footerMetadata;
  private final List<@Nullable String> keyValues;
  private final PageCompressor compressor;
  private final Bytes out;
  private final ColumnChunkPageWriteStore pages;
  private final ColumnWriteStore columns;
  private final List<Shredder> fields;
  private long rows;

  /** The last of the schema's fields hold {@code keyValues} in every row. */
  RowGroupWriter(
      MessageType schema,
      Map<String, String> footerMetadata,
      List<@Nullable String> keyValues,
      PageCompressor compressor,
      Bytes out) {
    this.schema = schema;
    properties = propertiesFor(schema);
    this.footerMetadata = footerMetadata;
    this.keyValues = keyValues;
    this.compressor = compressor;
    this.out = out;
    pages =
        new ColumnChunkPageWriteStore(
            compressor,
            schema,
            properties.getAllocator(),
            properties.getColumnIndexTruncateLength(),
            properties.getPageWriteChecksumEnabled());
    columns = properties.newColumnWriteStore(schema, pages, pages);
    Iterator<ColumnWriter> leaves =
        schema.getColumns().stream().map(columns::getColumnWriter).iterator();
    fields = schema.getFields().stream().map(field -> Shredder.of(field, 0, 0, leaves)).toList();
  }

  /**
   * Parquet overrates what a dictionary saves on INT96, and so fills one to its limit even with
   * times that never repeat. That costs both CPU and bytes.
   */
  private static ParquetProperties propertiesFor(MessageType schema) {
    ParquetProperties.Builder builder =
        ParquetProperties.builder()
            .withStatisticsTruncateLength(STATISTICS_BYTES)
            .withSizeStatisticsEnabled(false);
    for (ColumnDescriptor column : schema.getColumns()) {
      if (column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
        builder.withDictionaryEncoding(String.join(".", column.getPath()), false);
      }
    }
    return builder.build();
  }

  /**
   * Writes column by column. Parquet ends pages only in {@code endRecord}, so no page ends inside a
   * row.
   */
  @Override
  public void write(VectorizedRowBatch batch) {
    for (int i = 0; i < fields.size(); i++) {
      Shredder field = fields.get(i);
      boolean isKey = i >= batch.numCols;
      ColumnVector vector =
          isKey
              ? constant(schema.getType(i).asPrimitiveType(), keyValues.get(i - batch.numCols))
              : batch.cols[i];
      for (int row = 0; row < batch.size; row++) {
        field.write(vector, isKey ? 0 : row, 0);
      }
    }
    for (int row = 0; row < batch.size; row++) {
      columns.endRecord();
    }
    rows += batch.size;
  }

  private static ColumnVector constant(PrimitiveType type, @Nullable String value) {
    if (value != null && type.getPrimitiveTypeName() == PrimitiveTypeName.BINARY) {
      var text = new BytesColumnVector(1);
      byte[] utf8 = value.getBytes(UTF_8);
      text.setRef(0, utf8, 0, utf8.length);
      return text;
    }
    var number = new LongColumnVector(1);
    if (value == null) {
      number.isNull[0] = true;
    } else if (type.getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN) {
      number.vector[0] = Boolean.parseBoolean(value) ? 1 : 0;
    } else {
      boolean date = LogicalTypeAnnotation.dateType().equals(type.getLogicalTypeAnnotation());
      number.vector[0] = date ? LocalDate.parse(value).toEpochDay() : Long.parseLong(value);
    }
    return number;
  }

  @Override
  public int finish() throws IOException {
    try (var file =
        new ParquetFileWriter(
            new HeaderlessFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            Long.MAX_VALUE,
            0,
            null,
            properties)) {
      file.start();
      out.clear();
      file.startBlock(rows);
      columns.flush();
      pages.flushToFileWriter(file);
      file.endBlock();
      int rowGroupEnd = out.size();
      file.end(footerMetadata);
      return out.size() - rowGroupEnd;
    }
  }

  @Override
  public void close() {
    columns.close();
    pages.close();
    compressor.release();
  }

  /** A file in memory whose positions count the header that it lacks. */
  private record HeaderlessFile(Bytes out) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSize) {
      return new DelegatingPositionOutputStream(new BytesOutput(out)) {
        @Override
        public long getPos() {
          return ParquetFileWriter.MAGIC.length + (long) out.size();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
      return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
