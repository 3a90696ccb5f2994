package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.util.PartitionUtil;
import org.apache.parquet.ParquetRuntimeException;
import org.jspecify.annotations.Nullable;

/** Reads some data files of an Iceberg table with Iceberg's reader, and skips deleted rows. */
public record IcebergRows(FileIO io, Schema schema, List<FileScanTask> files) {
  /**
   * The result of reading one data file.
   *
   * @param wrongBounds the columns that have a value outside the bounds in the manifest
   */
  public record CheckedFile(String location, long rows, List<String> wrongBounds) {}

  /** Reads the rows like {@link TableFormat#read}. A column that the table lacks is null. */
  public void read(List<Column> columns, Consumer<List<@Nullable Object>> rows) {
    List<TypedColumn> typed = columns.stream().map(TypedColumn::new).toList();
    for (FileScanTask file : files) {
      forEachRecord(
          file,
          record -> {
            List<@Nullable Object> cells = new ArrayList<>(typed.size());
            typed.forEach(
                column -> cells.add(IcebergTypes.field(record, column.name(), column.type())));
            rows.accept(cells);
          });
    }
  }

  /** Reads each file, and compares its rows with the bounds in its manifest. */
  public List<CheckedFile> check() {
    List<CheckedFile> checked = new ArrayList<>();
    for (FileScanTask file : files) {
      var bounds = new StoredBounds(schema, file.file());
      long rows = forEachRecord(file, bounds::compareWith);
      checked.add(new CheckedFile(file.file().location(), rows, bounds.wrongColumns()));
    }
    return checked;
  }

  /** Returns the number of records. */
  private long forEachRecord(FileScanTask file, Consumer<Record> action) {
    long count = 0;
    try (CloseableIterable<Record> records = open(file)) {
      for (Record record : records) {
        action.accept(record);
        count++;
      }
    } catch (IOException | UncheckedIOException | ParquetRuntimeException | NotFoundException e) {
      throw unreadable(file, ExceptionUtils.getRootCauseMessage(e), e);
    }
    return count;
  }

  private CloseableIterable<Record> open(FileScanTask file) {
    if (file.file().format() != FileFormat.PARQUET) {
      throw unreadable(file, "it is no Parquet file", null);
    }
    var deletes = new GenericDeleteFilter(io, file, schema, schema);
    Schema needed = deletes.requiredSchema();
    Map<Integer, ?> keys =
        PartitionUtil.constantsMap(file, IdentityPartitionConverters::convertConstant);
    return deletes.filter(
        Parquet.read(io.newInputFile(file.file()))
            .project(needed)
            .createReaderFunc(stored -> GenericParquetReaders.buildReader(needed, stored, keys))
            .build());
  }

  private static CatalogException unreadable(
      FileScanTask file, String why, @Nullable Exception cause) {
    return new CatalogException(
        "Cannot read %s (%s).".formatted(file.file().location(), why), cause);
  }
}
