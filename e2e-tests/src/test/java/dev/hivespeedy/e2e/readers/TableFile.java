package dev.hivespeedy.e2e.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.collections4.ListUtils;

/** A table of one file, joined from a header and several encoders' chunks as the converter does. */
record TableFile(Path path, Encoding encoding) {
  private static final int ROWS_PER_CHUNK = 100;
  private static final int ROW_GROUP_BYTES = 4096;

  static TableFile write(Path folder, Encoding encoding, List<Map<String, Object>> rows)
      throws IOException {
    return ofChunks(folder, encoding, ListUtils.partition(rows, ROWS_PER_CHUNK));
  }

  static TableFile ofChunks(Path folder, Encoding encoding, List<List<Map<String, Object>>> chunks)
      throws IOException {
    TableFormat format = Formats.forBuild(encoding, UUID.randomUUID());

    Path path = Files.write(folder.resolve("part" + format.extension()), format.header());
    List<ChunkIndex> indexes = new ArrayList<>();
    try (var file = Files.newByteChannel(path, APPEND)) {
      for (List<Map<String, Object>> rows : chunks) {
        try (ChunkEncoder encoder = format.newEncoder(ROW_GROUP_BYTES)) {
          rows.forEach(row -> add(encoder, encoding, row));
          ChunkEncoder.Encoded chunk = encoder.finish();
          file.write(chunk.rowGroups());
          indexes.add(chunk.index());
        }
      }
      file.write(ByteBuffer.wrap(format.footer(indexes)));
    }
    return new TableFile(path, encoding);
  }

  /**
   * That of a resource with these columns, this zone for its times and its readers, and the
   * defaults for all else.
   */
  static Encoding inZone(FileFormat format, List<Column> columns, ZoneId timeZone) {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: rows}
        spec:
          source: {location: "raw/{yyyy-MM-dd}/"}
          table: {location: table, format: %s, columns: [%s], timestampZone: %3$s, partitioning: {timeZone: %3$s}}
        """
            .formatted(
                format.label(),
                columns.stream()
                    .map(column -> "{name: %s, type: '%s'}".formatted(column.name(), column.type()))
                    .collect(joining(", ")),
                timeZone);
    return new ResourceText("/table.yaml", yaml)
        .asWritten()
        .withDefaultLayout()
        .encoding()
        .withListedColumns()
        .orElseThrow();
  }

  /** Makes an external ORC or Parquet table of the file's folder, and gives its name. */
  String createIn(SqlEngine engine) {
    String table = SqlEngine.newName();
    engine.sql(
        "CREATE EXTERNAL TABLE %s %s STORED AS %s LOCATION '%s'"
            .formatted(
                table, Ddl.columns(encoding.columns()), encoding.format(), path.getParent()));
    return table;
  }

  private static void add(ChunkEncoder encoder, Encoding encoding, Map<String, Object> row) {
    byte[] line = Staged.rows(encoding, Json.of(row).getBytes(UTF_8));
    encoder.add(line, 0, line.length, (recordNumber, why) -> fail(why.reason()));
  }

  long size() {
    return path.toFile().length();
  }
}
