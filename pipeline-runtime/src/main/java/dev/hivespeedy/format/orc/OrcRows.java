package dev.hivespeedy.format.orc;

import dev.hivespeedy.format.value.JavaValues;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.StructType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table file with ORC's reader. Columns are found by name, or by position if they have the
 * names {@code _col0}, {@code _col1} and so on, which old Hive writes.
 */
record OrcRows(List<TypedColumn> columns) {
  void read(Path file, long splitBytes, Consumer<List<@Nullable Object>> rows) {
    open(
        file,
        reader -> {
          long size = Files.size(file);
          for (long start = 0, length; start < size; start += length) {
            length = Math.min(splitBytes, size - start);
            readSplit(reader, reader.options().range(start, length), rows);
          }
          return true;
        });
  }

  static <T> T open(Path file, IOFunction<Reader, T> action) {
    var settings = new Configuration(false);
    try (var local = new RawLocalFileSystem()) {
      local.initialize(local.getUri(), settings);
      var options =
          OrcFile.readerOptions(settings)
              .filesystem(local)
              .useUTCTimestamp(true)
              .convertToProlepticGregorian(true);
      try (Reader reader =
          OrcFile.createReader(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
        return action.apply(reader);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readSplit(Reader reader, Reader.Options split, Consumer<List<@Nullable Object>> rows)
      throws IOException {
    TypeDescription schema = reader.getSchema();
    int[] positions =
        IntStream.range(0, columns.size())
            .map(i -> position(schema, columns.get(i).name(), i))
            .toArray();
    VectorizedRowBatch batch = schema.createRowBatch();
    try (RecordReader records = reader.rows(split)) {
      while (records.nextBatch(batch)) {
        for (int row = 0; row < batch.size; row++) {
          List<@Nullable Object> cells = new ArrayList<>(positions.length);
          for (int i = 0; i < positions.length; i++) {
            cells.add(field(schema, batch.cols, positions[i], row, columns.get(i).type()));
          }
          rows.accept(cells);
        }
      }
    }
  }

  /** Returns the field's position in the file, or -1 if the file lacks it. */
  private static int position(TypeDescription struct, String name, int inTable) {
    List<String> names = struct.getFieldNames();
    if (names.stream().allMatch(each -> each.matches("_col\\d+"))) {
      return inTable < names.size() ? inTable : -1;
    }
    return ListUtils.indexOf(names, name::equalsIgnoreCase);
  }

  private static @Nullable Object field(
      TypeDescription struct, ColumnVector[] fields, int position, int row, DataType type) {
    return position < 0
        ? null
        : value(struct.getChildren().get(position), fields[position], row, type);
  }

  private static @Nullable Object value(
      TypeDescription stored, ColumnVector vector, int row, DataType type) {
    int slot = vector.isRepeating ? 0 : row;
    if (!vector.noNulls && vector.isNull[slot]) {
      return null;
    }
    return switch (stored.getCategory()) {
      case LIST ->
          list(
              stored, (ListColumnVector) vector, slot, JavaValues.container(ArrayType.class, type));
      case MAP ->
          map(stored, (MapColumnVector) vector, slot, JavaValues.container(MapType.class, type));
      case STRUCT ->
          struct(
              stored,
              (StructColumnVector) vector,
              row,
              JavaValues.container(StructType.class, type));
      default -> JavaValues.scalar(scalar(stored, vector, slot), type);
    };
  }

  private static Object scalar(TypeDescription stored, ColumnVector vector, int slot) {
    if (vector instanceof LongColumnVector longs) {
      return switch (stored.getCategory()) {
        case BOOLEAN -> longs.vector[slot] != 0;
        case DATE -> LocalDate.ofEpochDay(longs.vector[slot]);
        default -> longs.vector[slot];
      };
    }
    if (vector instanceof DoubleColumnVector doubles) {
      return doubles.vector[slot];
    }
    if (vector instanceof DecimalColumnVector decimals) {
      return decimals.vector[slot].getHiveDecimal().bigDecimalValue();
    }
    if (vector instanceof TimestampColumnVector times) {
      return LocalDateTime.ofEpochSecond(
          Math.floorDiv(times.time[slot], 1000), times.nanos[slot], ZoneOffset.UTC);
    }
    if (vector instanceof BytesColumnVector bytes) {
      int start = bytes.start[slot];
      return ByteBuffer.wrap(
          bytes.length[slot] == 0
              ? new byte[0]
              : Arrays.copyOfRange(bytes.vector[slot], start, start + bytes.length[slot]));
    }
    throw new IllegalArgumentException("No column has type " + stored);
  }

  private static Object list(
      TypeDescription stored, ListColumnVector vector, int slot, ArrayType type) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int i = 0; i < vector.lengths[slot]; i++) {
      list.add(
          value(
              stored.getChildren().get(0),
              vector.child,
              (int) vector.offsets[slot] + i,
              type.element()));
    }
    return list;
  }

  private static Object map(
      TypeDescription stored, MapColumnVector vector, int slot, MapType type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < vector.lengths[slot]; i++) {
      int entry = (int) vector.offsets[slot] + i;
      map.put(
          value(stored.getChildren().get(0), vector.keys, entry, type.key()),
          value(stored.getChildren().get(1), vector.values, entry, type.value()));
    }
    return map;
  }

  private static Object struct(
      TypeDescription stored, StructColumnVector vector, int row, StructType type) {
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    for (DataType.Field field : type.fields()) {
      int position = ListUtils.indexOf(stored.getFieldNames(), field.name()::equalsIgnoreCase);
      struct.put(field.name(), field(stored, vector.fields, position, row, field.type()));
    }
    return struct;
  }
}
