package dev.hivespeedy.format.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.chunk.TableFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.JulianFields;
import java.util.BitSet;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.filter2.predicate.Operators;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The statistics of a joined Parquet file's row groups, and its page indexes. */
class ParquetStatisticsTest {
  private final HadoopParquetConfiguration settings =
      new HadoopParquetConfiguration(new Configuration(false));
  @TempDir Path folder;

  @Test
  void aPrunedReadMissesNoRow() throws IOException {
    TableFormat format =
        Formats.forReading(
            EdgeRows.table(folder, FileFormat.PARQUET)
                .encoding()
                .withListedColumns()
                .orElseThrow());
    PrunedReads.assertNoRowIsMissed(
        rows -> {
          Path file = rows.write(folder.resolve("part.parquet"), format);
          assertCounts(file, rows);
          return filter -> candidates(file, filter);
        });
  }

  private void assertCounts(Path file, EdgeRows rows) throws IOException {
    try (var reader = open(file, FilterCompat.NOOP)) {
      assertThat(reader.getRecordCount()).isEqualTo(rows.count());
      for (EdgeColumn column : EdgeColumn.ALL) {
        long nulls =
            reader.getRowGroups().stream()
                .flatMap(group -> group.getColumns().stream())
                .filter(chunk -> chunk.getPath().toDotString().equals(column.path()))
                .mapToLong(chunk -> chunk.getStatistics().getNumNulls())
                .sum();
        assertThat(nulls)
            .as(column.path())
            .isEqualTo(rows.where(column, Objects::isNull).cardinality());
      }
    }
  }

  private BitSet candidates(Path file, Filter filter) throws IOException {
    var ids = new BitSet();
    try (var reader = open(file, FilterCompat.get(predicate(filter)))) {
      MessageType stored = reader.getFileMetaData().getSchema();
      String column = filter.column().path().split("\\.")[0];
      var wanted = new MessageType("row", stored.getType("id"), stored.getType(column));
      reader.setRequestedSchema(wanted);
      for (PageReadStore pages = reader.readNextFilteredRowGroup();
          pages != null;
          pages = reader.readNextFilteredRowGroup()) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(wanted)
                .getRecordReader(pages, new GroupRecordConverter(wanted));
        for (long row = 0; row < pages.getRowCount(); row++) {
          ids.set(records.read().getInteger("id", 0));
        }
      }
    }
    return ids;
  }

  /** A dictionary is no statistic: it holds the values themselves. */
  private ParquetFileReader open(Path file, FilterCompat.Filter filter) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(file),
        ParquetReadOptions.builder(settings)
            .useDictionaryFilter(false)
            .withRecordFilter(filter)
            .build());
  }

  private static FilterPredicate predicate(Filter filter) {
    String path = filter.column().path();
    Object literal = filter.literal();
    return switch (filter.column().type()) {
      case "boolean" -> equality(filter, FilterApi.booleanColumn(path), (Boolean) literal);
      case "int" -> comparison(filter, FilterApi.intColumn(path), (Integer) literal);
      case "bigint" -> comparison(filter, FilterApi.longColumn(path), (Long) literal);
      case "float" -> comparison(filter, FilterApi.floatColumn(path), (Float) literal);
      case "double" -> comparison(filter, FilterApi.doubleColumn(path), (Double) literal);
      case "date" ->
          comparison(filter, FilterApi.intColumn(path), (int) ((LocalDate) literal).toEpochDay());
      case "string" ->
          comparison(filter, FilterApi.binaryColumn(path), Binary.fromString((String) literal));
      case "timestamp" ->
          equality(filter, FilterApi.binaryColumn(path), int96((LocalDateTime) literal));
      default ->
          comparison(
              filter,
              FilterApi.binaryColumn(path),
              Binary.fromConstantByteArray(((BigDecimal) literal).unscaledValue().toByteArray()));
    };
  }

  private static Binary int96(LocalDateTime time) {
    ByteBuffer bytes = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .putLong(time.toLocalTime().toNanoOfDay())
        .putInt((int) time.getLong(JulianFields.JULIAN_DAY));
    return Binary.fromConstantByteArray(bytes.array());
  }

  private static <T extends Comparable<T>, C extends Operators.Column<T> & Operators.SupportsLtGt>
      FilterPredicate comparison(Filter filter, C column, T value) {
    return switch (filter.operator()) {
      case LESS -> FilterApi.lt(column, value);
      case AT_MOST -> FilterApi.ltEq(column, value);
      case GREATER -> FilterApi.gt(column, value);
      case AT_LEAST -> FilterApi.gtEq(column, value);
      default -> equality(filter, column, value);
    };
  }

  /** For a type without an order, a range says only that the value is not null. */
  private static <
          T extends Comparable<T>, C extends Operators.Column<T> & Operators.SupportsEqNotEq>
      FilterPredicate equality(Filter filter, C column, T value) {
    return switch (filter.operator()) {
      case EQUAL -> FilterApi.eq(column, value);
      case NOT_EQUAL -> FilterApi.notEq(column, value);
      case IS_NULL -> FilterApi.eq(column, null);
      default -> FilterApi.notEq(column, null);
    };
  }
}
