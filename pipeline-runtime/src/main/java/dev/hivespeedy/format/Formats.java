package dev.hivespeedy.format;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.format.chunk.FileType;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.orc.OrcType;
import dev.hivespeedy.format.parquet.ParquetType;
import dev.hivespeedy.format.rcfile.RcFileType;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds the implementation of a file format. A new format is registered in {@link #of}. */
public final class Formats {
  private static final int LONGEST_MAGIC = 16;

  private Formats() {}

  public static FileType of(FileFormat format) {
    return switch (format) {
      case RCFILE -> new RcFileType();
      case ORC -> new OrcType();
      case PARQUET, ICEBERG -> new ParquetType();
    };
  }

  /** Returns the format in which a build writes its files. See {@link FileType#forBuild}. */
  public static TableFormat forBuild(Encoding encoding, UUID syncMarker) {
    return of(encoding.format()).forBuild(encoding, syncMarker);
  }

  /** How much staged JSON of one partition is gathered before it is converted in one task. */
  public static long gatherBytes(Encoding encoding, long targetFileBytes) {
    return Math.min(targetFileBytes, of(encoding.format()).gatherBytes());
  }

  /** Returns a format for reading. It needs no sync marker, because each file has its own. */
  public static TableFormat forReading(Encoding encoding) {
    return forBuild(encoding, new UUID(0, 0));
  }

  /** Guesses a file's format from its first bytes. */
  public static Optional<FileFormat> sniff(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(LONGEST_MAGIC), StandardCharsets.US_ASCII);
      return Stream.of(FileFormat.values())
          .filter(format -> of(format).magics().stream().anyMatch(head::startsWith))
          .findFirst();
    }
  }
}
