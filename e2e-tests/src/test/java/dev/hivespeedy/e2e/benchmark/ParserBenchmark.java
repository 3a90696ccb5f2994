package dev.hivespeedy.e2e.benchmark;

import com.fasterxml.jackson.core.JsonParser;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;

/** Nanoseconds to find a record and its partition. */
@OperationsPerInvocation(ParserBenchmark.ROWS)
public class ParserBenchmark extends Microbenchmark {
  static final int ROWS = 5_000;

  private List<Column> columns;
  private List<DynamicColumn> keys;
  private byte[] plain;
  private byte[] gzip;

  @Setup
  public void makeFile() {
    Log made = Logs.valueOf(log).log();
    columns = Logs.valueOf(log).log().schema().columns();
    keys = made.schema().keys();
    plain = made.lines(0, ROWS);
    gzip = made.gzip(0, ROWS);
  }

  @Benchmark
  public long plain() throws DamagedFileException {
    return read(plain);
  }

  @Benchmark
  public long gzip() throws DamagedFileException {
    return read(gzip);
  }

  /** The library's way over the same bytes, without making any values. */
  @Benchmark
  public long jackson() throws IOException {
    long tokens = 0;
    try (JsonParser parser = StoredJson.MAPPER.createParser(plain)) {
      while (parser.nextToken() != null) {
        tokens++;
      }
    }
    return tokens;
  }

  private long read(byte[] file) throws DamagedFileException {
    var counter = new RecordCounter();
    counter.count(new ByteArrayInputStream(file), columns, keys);
    return counter.records();
  }
}
