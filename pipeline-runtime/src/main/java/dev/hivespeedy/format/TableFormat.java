package dev.hivespeedy.format;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.format.orc.OrcFormat;
import dev.hivespeedy.format.parquet.ParquetFormat;
import dev.hivespeedy.format.rcfile.RcFileFormat;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The table files of one build: a header, any of the build's chunks, and a footer. Thread-safe. */
public interface TableFormat {
  /**
   * The format of a build, all of whose chunks share {@code syncMarker}.
   *
   * @throws IllegalArgumentException if this encoding cannot be written
   */
  static TableFormat of(Encoding encoding, UUID syncMarker) {
    return switch (encoding.format()) {
      case RCFILE -> new RcFileFormat(encoding, syncMarker);
      case ORC -> new OrcFormat(encoding);
      case PARQUET, ICEBERG -> new ParquetFormat(encoding);
    };
  }

  /** The format that a file's first bytes name. */
  static Optional<FileFormat> sniff(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return switch (new String(in.readNBytes(3), StandardCharsets.US_ASCII)) {
        case "RCF", "SEQ" -> Optional.of(FileFormat.RCFILE);
        case "ORC" -> Optional.of(FileFormat.ORC);
        case "PAR" -> Optional.of(FileFormat.PARQUET);
        default -> Optional.empty();
      };
    }
  }

  /** How much JSON is worth gathering for one encoder, since scans pay for small row groups. */
  static long gatherBytes(FileFormat format) {
    return switch (format) {
      case RCFILE -> 0;
      case ORC, PARQUET, ICEBERG -> 64 << 20;
    };
  }

  /**
   * The format of one partition's files.
   *
   * @param keyValues of all partition columns, with null for the default partition
   */
  default TableFormat inPartition(List<@Nullable String> keyValues) {
    return this;
  }

  /** With its dot. */
  String extension();

  byte[] header();

  /** What ends a file that holds these chunks, of which there is at least one, in this order. */
  byte[] footer(List<ChunkIndex> chunks);

  /**
   * An encoder whose row groups hold about {@code rowGroupBytes} before compression, or the
   * format's usual size if that is less.
   */
  ChunkEncoder newEncoder(long rowGroupBytes);

  /**
   * Reads a table file with the format's own reader, in splits of {@code splitBytes}, as a query
   * engine would. Cells are plain Java values: boxed numbers and booleans, String, BigDecimal,
   * LocalDateTime, LocalDate, ByteBuffer, List, and Map (for a struct too, by field name). The file
   * may be Hive's own: its header names the codec, and columns that it lacks are null.
   */
  void read(Path file, long splitBytes, Consumer<List<@Nullable Object>> rows);

  /** How many columns a file holds, which may be more than {@link #read} gives. */
  int columnsIn(Path file);
}
