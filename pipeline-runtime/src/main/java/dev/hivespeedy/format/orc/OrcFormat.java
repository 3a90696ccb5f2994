package dev.hivespeedy.format.orc;

import static java.util.Objects.requireNonNullElse;

import dev.hivespeedy.api.TableSpec;
import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.WallClock;
import dev.hivespeedy.format.vector.ChunkWriter;
import dev.hivespeedy.format.vector.HeapEstimate;
import dev.hivespeedy.format.vector.VectorFormat;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.StructType;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.WriterImpl;
import org.jspecify.annotations.Nullable;

/**
 * ORC files. A stripe holds no offset into its file, so stripes can be concatenated unchanged under
 * a new footer.
 */
final class OrcFormat extends VectorFormat {
  private static final long USUAL_STRIPE_BYTES = 64 << 20;

  /** Every stream of every column has two such buffers. No codec but Zstd looks further back. */
  private static final int BUFFER_BYTES = 64 << 10;

  private final TypeDescription schema = TypeDescription.createStruct();
  private final Configuration settings = new Configuration(false);

  OrcFormat(Encoding encoding) {
    this(encoding, encoding.columns().stream().map(TypedColumn::new).toList());
  }

  private OrcFormat(Encoding encoding, List<TypedColumn> columns) {
    super(encoding, columns, estimateHeap(columns));
    columns.forEach(
        column -> schema.addField(column.name().toLowerCase(Locale.ROOT), describe(column.type())));
    schema.getMaximumId(); // This numbers the fields now, so that threads cannot race to do it.
    OrcConf.COMPRESSION_ZSTD_LEVEL.setInt(
        settings, requireNonNullElse(encoding.compressionLevel(), TableSpec.ZSTD_LEVEL));
  }

  /**
   * Builds the type node by node, because ORC's type parser refuses some field names that Hive
   * allows.
   */
  private static TypeDescription describe(DataType type) {
    if (type instanceof ArrayType list) {
      return TypeDescription.createList(describe(list.element()));
    }
    if (type instanceof MapType map) {
      return TypeDescription.createMap(describe(map.key()), describe(map.value()));
    }
    if (type instanceof StructType struct) {
      TypeDescription fields = TypeDescription.createStruct();
      struct.fields().forEach(field -> fields.addField(field.name(), describe(field.type())));
      return fields;
    }
    return TypeDescription.fromString(type.toString());
  }

  @Override
  public String extension() {
    return ".orc";
  }

  @Override
  public byte[] header() {
    return OrcFile.MAGIC.getBytes(StandardCharsets.US_ASCII);
  }

  @Override
  protected byte[] joinIndexes(List<ChunkIndex> chunks) throws IOException {
    return Stripes.footer(options(), chunks);
  }

  @Override
  protected ChunkWriter.Factory newWriterFactory() {
    return new ChunkWriter.Factory() {
      @Override
      public ChunkWriter open(Bytes out) throws IOException {
        return new Stripes(options(), out);
      }

      /**
       * ORC rounds seconds toward zero, so a time in the last second of 1969 would be read a second
       * late.
       */
      @Override
      public long storedSeconds(WallClock time) throws UnfitValueException {
        if (time.seconds() == -1 && time.nanos() >= 1_000_000) {
          throw new UnfitValueException("within the last second of 1969, which ORC cannot hold");
        }
        return time.seconds();
      }
    };
  }

  /** The figures are measured, and EncoderHeapTest checks them against the library. */
  private static HeapEstimate estimateHeap(List<TypedColumn> columns) {
    int all = HeapEstimate.countColumns(columns);
    // ORC shrinks the buffers in a wide table. A column's streams have about ten of them.
    long buffers =
        10L * all * WriterImpl.getEstimatedBufferSize(USUAL_STRIPE_BYTES, all + 1, BUFFER_BYTES);
    long perColumn = all * (48L << 10) + HeapEstimate.countTextColumns(columns) * (128L << 10);
    // The footer is made by a whole writer, which is given no rows.
    long footer = all * (36L << 10);
    return new HeapEstimate(all, buffers + perColumn, /* dictionaryValueBytes= */ 24, footer);
  }

  /** All chunks of a build need the same options, because a file's footer names one buffer size. */
  private OrcFile.WriterOptions options() {
    return OrcFile.writerOptions(settings)
        .setSchema(schema)
        .compress(codec())
        .stripeSize(USUAL_STRIPE_BYTES)
        .bufferSize(BUFFER_BYTES)
        .blockPadding(false)
        .useUTCTimestamp(true)
        .setProlepticGregorian(true);
  }

  private CompressionKind codec() {
    return switch (encoding.compression()) {
      case NONE -> CompressionKind.NONE;
      case GZIP, DEFLATE -> CompressionKind.ZLIB;
      case SNAPPY -> CompressionKind.SNAPPY;
      case LZ4 -> CompressionKind.LZ4;
      case ZSTD -> CompressionKind.ZSTD;
    };
  }

  @Override
  public void read(Path file, long splitBytes, Consumer<List<@Nullable Object>> rows) {
    new OrcRows(columns).read(file, splitBytes, rows);
  }

  @Override
  public int columnsIn(Path file) {
    return OrcRows.open(file, reader -> reader.getSchema().getChildren().size());
  }

  @Override
  public Set<String> columnsWithUnsafeStatistics(Path file) {
    return OrcRows.open(file, RowIndexes::unsafeColumns);
  }
}
