package dev.hivespeedy.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.table.Column;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/** The generator. A row follows from its day and its id, so none has to be remembered. */
record Events(long seed, int rowsPerFile, Days days, boolean eventTime, boolean transform) {
  /**
   * With event time, a file has as many rows of the day before, as if of a file numbered this much
   * higher.
   */
  static final int SPILL = 1 << 20;

  static final String PARTITION_COLUMN = "action";
  static final List<Column> COLUMNS =
      List.of(column("id", "bigint"), column("amount", "int"), column("token", "string"));

  /** One partition is dominant, and one so rare that many builds lack it. */
  static final List<String> ACTIONS = List.of("view", "click", "buy");

  /** The token is random enough that compressed rows fill 5 MiB parts. */
  record Row(long id, int amount, String token, String action) {
    List<Object> cells() {
      return List.of(id, amount, token);
    }
  }

  Row row(int day, long id) {
    var random = new SplittableRandom(seed + ((long) day << 40) + id);
    String token =
        HexFormat.of().toHexDigits(random.nextLong())
            + HexFormat.of().toHexDigits(random.nextLong());
    int draw = random.nextInt(4 * rowsPerFile);
    String action = ACTIONS.get(draw == 0 ? 2 : draw % 8 == 0 ? 1 : 0);
    return new Row(id, random.nextInt(), token, action);
  }

  Baskets baskets() {
    return new Baskets(this);
  }

  /** Its rows have consecutive ids. One last line is not JSON, and is to be rejected. */
  byte[] gzip(RawFile file) throws IOException {
    var lines = new StringBuilder();
    append(lines, file.day(), file.number());
    if (eventTime && file.day() > 0) {
      append(lines, file.day() - 1, SPILL + file.number());
    }

    var bytes = new ByteArrayOutputStream();
    try (var out = new QuickGzip(bytes)) {
      out.write(lines.append("not JSON\n").toString().getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private void append(StringBuilder lines, int day, int file) {
    String time = eventTime ? ",\"ts\":\"" + days.end(day).minusSeconds(1) + "\"" : "";
    if (transform) {
      baskets().append(lines, day, file, time);
      return;
    }
    for (int i = 0; i < rowsPerFile; i++) {
      Row row = row(day, (long) file * rowsPerFile + i);
      lines.append("{\"id\":").append(row.id()).append(",\"amount\":").append(row.amount());
      lines.append(time).append(",\"token\":\"").append(row.token());
      lines.append("\",\"action\":\"").append(row.action()).append("\"}\n");
    }
  }

  private static Column column(String name, String type) {
    return new Column(name, type, List.of(name), null);
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(ByteArrayOutputStream out) throws IOException {
      super(out);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
