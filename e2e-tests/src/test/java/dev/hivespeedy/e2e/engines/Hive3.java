package dev.hivespeedy.e2e.engines;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.table.Column;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.commons.collections4.ListUtils;

/** The ORC and Parquet readers of Hive 3.1, without its SQL engine. */
public final class Hive3 implements AutoCloseable {
  private final Driver driver;

  public Hive3(ZoneId jvmZone) {
    var program = new Program("hive-3.1", "Hive3Reader", 17);
    driver =
        new Driver(program, Driver.newFolder("hive3"), Map.of("user.timezone", jvmZone.getId()));
  }

  /** The rows of a whole file, with cells as {@link SqlEngine#values} gives them. */
  public List<List<Object>> read(Path file, FileFormat format, List<Column> columns) {
    return driver.ask(request(file, format, columns));
  }

  /** The rows that the reader does not skip when a string or double column must equal a value. */
  public List<List<Object>> candidates(
      Path file, FileFormat format, List<Column> columns, String column, String value) {
    return driver.ask(ListUtils.union(request(file, format, columns), List.of(column, value)));
  }

  private static List<String> request(Path file, FileFormat format, List<Column> columns) {
    return List.of(
        file.toString(),
        format.name(),
        columns.stream().map(Column::name).collect(joining(",")),
        columns.stream().map(it -> it.type().toString()).collect(joining(";")));
  }

  @Override
  public void close() {
    driver.close();
  }
}
