package dev.hivespeedy.e2e.readers;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.Column;
import java.nio.file.Path;
import java.util.List;

/** Pieces of CREATE TABLE that Hive and Spark both take. */
final class Ddl {
  private Ddl() {}

  static String columns(List<Column> columns) {
    return columns.stream().map(c -> c.name() + " " + c.type()).collect(joining(", ", "(", ")"));
  }

  static String serdeClass(Serde serde) {
    return "org.apache.hadoop.hive.serde2.columnar." + serde.label() + "SerDe";
  }

  static String rcFiles(Serde serde, Path folder) {
    return "ROW FORMAT SERDE '%s' STORED AS RCFILE LOCATION '%s'"
        .formatted(serdeClass(serde), folder);
  }
}
