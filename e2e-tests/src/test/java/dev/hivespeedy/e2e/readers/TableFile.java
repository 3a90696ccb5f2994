package dev.hivespeedy.e2e.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.fail;

import dev.hivespeedy.api.UnmatchedRecordPolicy;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.KeyUsage;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.RecordRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A table of one file, joined from a header and several encoders' chunks as the converter does. */
record TableFile(Path path, Encoding encoding) {
  private static final int ROWS_PER_CHUNK = 100;
  private static final int ROW_GROUP_BYTES = 4096;

  static TableFile write(Path folder, Encoding encoding, List<Map<String, Object>> rows)
      throws IOException {
    TableFormat format = Formats.forBuild(encoding, UUID.randomUUID());
    var keys =
        new KeyUsage(
            encoding.columns(), new RecordRules(List.of(), null, UnmatchedRecordPolicy.REJECT));
    Path path = Files.write(folder.resolve("part" + format.extension()), format.header());
    try (var file = Files.newByteChannel(path, APPEND)) {
      for (int from = 0; from < rows.size(); from += ROWS_PER_CHUNK) {
        try (ChunkEncoder encoder = format.newEncoder(ROW_GROUP_BYTES, keys)) {
          rows.stream().skip(from).limit(ROWS_PER_CHUNK).forEach(row -> add(encoder, row));
          file.write(encoder.finish().bytes());
        }
      }
    }
    return new TableFile(path, encoding);
  }

  private static void add(ChunkEncoder encoder, Map<String, Object> row) {
    byte[] line = (Json.of(row) + "\n").getBytes(UTF_8);
    encoder.add(line, 0, line.length, (why, bytes, offset, length) -> fail(why.reason()));
  }

  long size() {
    return path.toFile().length();
  }
}
