package dev.hivespeedy.format;

import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Writes a table file as the convert job does: a header, chunks and a footer. */
public final class JoinedFile {
  private JoinedFile() {}

  /** Each of {@code chunks} is a list of JSON records. */
  public static Path write(
      Path file,
      TableFormat format,
      List<Column> columns,
      List<List<String>> chunks,
      BiConsumer<Rejection, String> rejects)
      throws IOException {
    Files.write(file, format.header());
    List<ChunkIndex> indexes = new ArrayList<>();
    try (ChunkEncoder encoder = format.newEncoder(Long.MAX_VALUE);
        var out = FileChannel.open(file, StandardOpenOption.APPEND)) {
      for (List<String> records : chunks) {
        byte[] lines = RawFiles.utf8(String.join("\n", records) + "\n");
        new RecordEncoder(columns).add(encoder, lines, rejects);
        ChunkEncoder.Encoded chunk = encoder.finish();
        out.write(chunk.rowGroups());
        indexes.add(chunk.index());
      }
      out.write(ByteBuffer.wrap(format.footer(indexes)));
    }
    return file;
  }
}
