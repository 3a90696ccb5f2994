package dev.hivespeedy.e2e.promises;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** The rows in a copy of a bucket: of its {@link RawLogs} by Jackson, and of its table. */
record Rows(Table table, Path copy) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The folder is such as {@code dt=2021-05-29/action=click}. */
  record Row(String folder, List<Object> cells) {}

  List<Row> inRawFiles() throws IOException {
    Path raw = copy.resolve("raw");
    List<Row> rows = new ArrayList<>();
    for (Path file : Bucket.filesBelow(raw)) {
      for (String line : Files.readAllLines(file)) {
        JsonNode record = JSON.readTree(line);
        if (record.get("id").isNumber()) {
          rows.add(rowOf(record, raw.relativize(file.getParent()).toString()));
        }
      }
    }
    return rows;
  }

  private Row rowOf(JsonNode record, String rawFolder) {
    var time = LocalDateTime.ofInstant(Instant.parse(record.get("ts").asText()), ZoneOffset.UTC);
    String period =
        table.partitioning().eventTime() == null ? rawFolder : "dt=" + time.toLocalDate();
    return new Row(
        period + "/action=" + record.get("action").asText(),
        List.of(
            record.get("id").longValue(),
            record.at("/user/session").asText(),
            time,
            JSON.convertValue(record.get("tags"), Map.class)));
  }

  /** By Hive's, ORC's, Parquet's or Iceberg's own reader, which knows nothing of the ledger. */
  List<Row> inTable() throws IOException {
    if (table.encoding().format() == FileFormat.ICEBERG) {
      return inSnapshot();
    }
    Path root = copy.resolve("table");
    List<Row> rows = new ArrayList<>();
    for (Path file : Bucket.filesBelow(root)) {
      Path key = root.relativize(file);
      if (!("/" + key).contains("/_")) {
        Formats.forReading(table.encoding().withListedColumns().orElseThrow())
            .read(
                file,
                Long.MAX_VALUE,
                cells -> rows.add(new Row(key.getParent().toString(), cells)));
      }
    }
    return rows;
  }

  private List<Row> inSnapshot() throws IOException {
    String version = Files.readString(copy.resolve("table/metadata/version-hint.text")).strip();
    String metadata = table.location().describe("metadata/v" + version + ".metadata.json");
    var iceberg = new BaseTable(new StaticTableOperations(metadata, new CopyIo(copy)), "table");
    List<Row> rows = new ArrayList<>();
    try (var records = IcebergGenerics.read(iceberg).build()) {
      for (var record : records) {
        rows.add(
            new Row(
                "dt=%s/action=%s".formatted(record.getField("dt"), record.getField("action")),
                Stream.of("id", "session", "ts", "tags").map(record::getField).toList()));
      }
    }
    return rows;
  }

  private record CopyIo(Path copy) implements FileIO {
    @Override
    public InputFile newInputFile(String location) {
      return org.apache.iceberg.Files.localInput(copy + URI.create(location).getPath());
    }

    @Override
    public OutputFile newOutputFile(String location) {
      throw new UnsupportedOperationException("read-only");
    }

    @Override
    public void deleteFile(String location) {
      throw new UnsupportedOperationException("read-only");
    }
  }
}
