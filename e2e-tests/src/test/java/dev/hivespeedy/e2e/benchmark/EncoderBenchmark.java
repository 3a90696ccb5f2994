package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.e2e.readers.Staged;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.Encoding;
import java.time.ZoneOffset;
import java.util.UUID;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Nanoseconds from a record's JSON to its part of a chunk. */
@OperationsPerInvocation(EncoderBenchmark.ROWS)
public class EncoderBenchmark extends Microbenchmark {
  static final int ROWS = 20_000;

  @Param({"NONE", "SNAPPY", "GZIP"})
  public Compression codec;

  /** Zero for the codec's default. */
  @Param("0")
  public int level;

  private TableFormat format;

  private byte[] lines;

  @Setup
  public void makeLines() {
    Log made = Logs.valueOf(log).log();
    var encoding =
        new Encoding(
            FileFormat.RCFILE,
            Serde.LAZY_BINARY_COLUMNAR,
            codec,
            level == 0 ? null : level,
            ZoneOffset.UTC,
            ZoneOffset.UTC,
            null,
            made.schema().columns(),
            Delimiters.DEFAULT,
            null);
    lines = Staged.rows(encoding, made.lines(0, ROWS));
    format = Formats.forBuild(encoding, UUID.randomUUID());
    System.out.printf("%.1f bytes a row%n", (double) encode() / ROWS);
  }

  @Benchmark
  public int encode() {
    try (ChunkEncoder encoder = format.newEncoder(Long.MAX_VALUE)) {
      encoder.add(
          lines,
          0,
          lines.length,
          (recordNumber, why) -> {
            throw new IllegalStateException(why.reason());
          });
      return encoder.finish().bytes().remaining();
    }
  }
}
