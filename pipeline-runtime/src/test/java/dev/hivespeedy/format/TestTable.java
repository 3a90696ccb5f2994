package dev.hivespeedy.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.RawFiles.Call;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.ChunkEncoder.Encoded;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Encodes records, and reads them back with Hive. */
final class TestTable {
  static final ZoneId ZONE = ZoneId.of("America/New_York");

  final TableFormat format;

  private final RawFiles.Recorder rejects = new RawFiles.Recorder();
  private final Path file;
  private final RecordEncoder records;

  TestTable(Path folder, Serde serde, Compression compression, List<Column> columns) {
    this(folder, encoding(serde, compression, ZoneOffset.UTC, columns));
  }

  TestTable(Path folder, Encoding encoding) {
    records = new RecordEncoder(encoding.columns(), encoding.timeZone());
    file = folder.resolve("part %41: a+b #1.rc");
    format = Formats.forBuild(encoding, UUID.fromString("0b7e1b2c-9d41-4f6a-8c35-5a1f0e6d7c98"));
  }

  static Encoding encoding(
      Serde serde, Compression compression, ZoneId timestampZone, List<Column> columns) {
    return new Encoding(
        FileFormat.RCFILE,
        serde,
        compression,
        null,
        ZONE,
        timestampZone,
        null,
        columns,
        Delimiters.DEFAULT,
        null);
  }

  static TestTable ofText(Path folder, Delimiters delimiters, List<Column> columns) {
    Encoding plain = encoding(Serde.COLUMNAR, Compression.NONE, ZoneOffset.UTC, columns);
    return new TestTable(folder, plain.withColumns(columns).withDelimiters(delimiters));
  }

  static Column column(String name, String type) {
    return new Column(name, type, List.of(name), null);
  }

  ChunkEncoder newEncoder(long rowGroupBytes) {
    return format.newEncoder(rowGroupBytes);
  }

  List<List<Object>> roundTrip(List<String> records) {
    return read(Long.MAX_VALUE, chunk(records, Long.MAX_VALUE));
  }

  byte[] chunk(List<String> records, long rowGroupBytes) {
    try (ChunkEncoder encoder = newEncoder(rowGroupBytes)) {
      return chunk(encoder, records);
    }
  }

  byte[] chunk(ChunkEncoder encoder, List<String> records) {
    int rejectedBefore = rejects().size();
    add(encoder, RawFiles.utf8(String.join("\n", records)));
    Encoded encoded = encoder.finish();
    assertThat(encoded.rows() + rejects().size() - rejectedBefore).isEqualTo(records.size());
    byte[] bytes = new byte[encoded.bytes().remaining()];
    encoded.bytes().get(bytes);
    return bytes;
  }

  void add(ChunkEncoder encoder, byte[] lines) {
    records.add(encoder, lines, rejects::add);
  }

  List<Call> rejects() {
    return rejects.calls;
  }

  Path write(byte[]... chunks) {
    try {
      return Files.write(file, RawFiles.join(format.header(), RawFiles.join(chunks)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<List<Object>> read(long splitBytes, byte[]... chunks) {
    List<List<Object>> rows = new ArrayList<>();
    format.read(write(chunks), splitBytes, rows::add);
    return rows;
  }
}
