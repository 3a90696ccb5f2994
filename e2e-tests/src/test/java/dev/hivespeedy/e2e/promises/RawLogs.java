package dev.hivespeedy.e2e.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.table.Period;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Uploads raw files in which no two records are alike. */
final class RawLogs {
  static final String COLUMNS =
      """
      [{name: id, type: bigint},
       {name: session, type: string, from: user.session},
       {name: ts, type: timestamp},
       {name: tags, type: 'map<string,string>'}]""";

  private final Bucket bucket;
  private final Random random = new Random(1);
  private int files;
  private long ids;

  RawLogs(Bucket bucket) {
    this.bucket = bucket;
  }

  /** Its clicks fill a staged file. It also has a view, and a record whose id is no number. */
  void addLarge(Period period) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < 16; i++) {
      lines.add(line("click", period.start()));
    }
    lines.add(line("view", period.start()));
    lines.add(line("view", period.start()).replaceFirst("\\d+", "\"none\""));
    put(period, lines);
  }

  /** By event time, its view belongs to the period before. */
  void addSmall(Period period) {
    put(period, List.of(line("click", period.start()), line("view", period.start().minusHours(1))));
  }

  private String line(String action, LocalDateTime from) {
    long id = ++ids;
    return """
        {"id":%d,"action":"%s","user":{"session":"%s"},"ts":"%s","tags":{"città":"n°%1$d"}}
        """
        .formatted(
            id,
            action,
            new UUID(random.nextLong(), random.nextLong()),
            from.plusSeconds(id).toInstant(ZoneOffset.UTC));
  }

  private void put(Period period, List<String> lines) {
    String folder = "dt=" + period.toString().replace("T", "/hour=");
    bucket.put(
        "raw/%s/%02d.json".formatted(folder, ++files), String.join("", lines).getBytes(UTF_8));
  }
}
