package dev.hivespeedy.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;

/**
 * Generates one UTC day of made-up mobile app logs, about 500 bytes a row. A file depends only on
 * the constructor's arguments, its number and its row count, so threads can write files in
 * parallel.
 */
public final class AppLogs {
  /** The key to partition by. Its values are {@code action_0}, the most common, and upwards. */
  public static final String ACTION = "action";

  /** One column for every key except {@link #ACTION}. */
  public static final List<Column> COLUMNS =
      List.of(
          column("event_id", "string"),
          column("ts", "timestamp"),
          column("user_id", "bigint"),
          column("session_id", "string"),
          new Column("device_id", "string", List.of("device", "id"), null),
          new Column("os", "string", List.of("device", "os"), null),
          new Column("os_version", "string", List.of("device", "os_version"), null),
          new Column("model", "string", List.of("device", "model"), null),
          column("app_version", "string"),
          column("country", "string"),
          column("city", "string"),
          column("ip", "string"),
          column("lat", "double"),
          column("lon", "double"),
          column("is_premium", "boolean"),
          column("network", "string"),
          column("screen", "string"),
          column("duration_ms", "int"),
          column("props", "map<string,string>"));

  private record City(String country, String name) {}

  private record Phone(String os, String model) {}

  private static final List<City> CITIES =
      List.of(
          new City("JP", "Tokyo"),
          new City("KR", "Seoul"),
          new City("BR", "São Paulo"),
          new City("US", "New York"),
          new City("US", "Austin"),
          new City("CH", "Zürich"),
          new City("GB", "London"),
          new City("DE", "Berlin"),
          new City("FR", "Paris"),
          new City("NG", "Lagos"));
  private static final List<Phone> PHONES =
      List.of(
          new Phone("ios", "iPhone14,2"),
          new Phone("ios", "iPhone15,3"),
          new Phone("android", "SM-G991B"),
          new Phone("android", "SM-A536E"),
          new Phone("android", "Pixel 7"),
          new Phone("android", "Pixel 8 Pro"),
          new Phone("android", "M2101K6G"),
          new Phone("android", "CPH2239"));
  private static final List<String> PROPS = List.of("position", "source", "variant", "tab", "ref");

  private static final double ZIPF_EXPONENT = 1.1;
  private static final int USERS = 200_000;
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long FILE_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final int BUFFER_SIZE = 64 << 10;
  private static final HexFormat HEX = HexFormat.of();

  /** Multiplying by this odd number scatters values without making any two equal. */
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  private final long seed;
  private final long dayStart;
  private final double[] cumulativeWeights;

  public AppLogs(long seed, LocalDate day, int actions) {
    if (actions < 1) {
      throw new IllegalArgumentException("actions must be at least 1, not " + actions);
    }
    this.dayStart = day.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
    this.seed = new SplittableRandom(new SplittableRandom(seed).nextLong() + dayStart).nextLong();
    this.cumulativeWeights = new double[actions];
    Arrays.setAll(cumulativeWeights, rank -> Math.pow(rank + 1, -ZIPF_EXPONENT));
    for (int rank = 1; rank < actions; rank++) {
      cumulativeWeights[rank] += cumulativeWeights[rank - 1];
    }
  }

  /** Formats {@link #COLUMNS} as the indented YAML lines of a table's {@code columns:}. */
  static String columnsYaml(int indent) {
    return COLUMNS.stream().map(AppLogs::yaml).collect(joining("\n")).indent(indent);
  }

  /**
   * Writes one gzip file and closes {@code out}. Each action occurs once in the first rows of files
   * 0, 1, 2 and so on, provided that the files have equal row counts.
   *
   * @return the bytes of JSON, before compression
   */
  public long write(int file, int rows, OutputStream out) throws IOException {
    if (file < 0 || rows < 0) {
      throw new IllegalArgumentException("file and rows must not be negative");
    }
    SplittableRandom random = new SplittableRandom(seed + file).split();
    long firstTime = dayStart + random.nextLong(DAY_MILLIS - FILE_MILLIS);
    StringBuilder json = new StringBuilder(2 * BUFFER_SIZE);
    long bytes = 0;
    try (OutputStream gzip = new QuickGzip(out)) {
      for (int row = 0; row < rows; row++) {
        long ordinal = (long) file * rows + row;
        int action = ordinal < cumulativeWeights.length ? (int) ordinal : drawAction(random);
        UUID eventId = new UUID(random.nextLong(), (seed + ((long) file << 32) + row) * SCATTER);
        appendRow(json, eventId, firstTime + FILE_MILLIS * row / rows, action, random);
        if (json.length() >= BUFFER_SIZE || row == rows - 1) {
          byte[] block = json.toString().getBytes(UTF_8);
          gzip.write(block);
          bytes += block.length;
          json.setLength(0);
        }
      }
    }
    return bytes;
  }

  private int drawAction(SplittableRandom random) {
    double total = cumulativeWeights[cumulativeWeights.length - 1];
    int found = Arrays.binarySearch(cumulativeWeights, random.nextDouble(total));
    return found >= 0 ? found : -found - 1;
  }

  private static void appendRow(
      StringBuilder json, UUID eventId, long time, int action, SplittableRandom random) {
    json.append("{\"event_id\":\"").append(eventId).append("\",\"ts\":").append(time);
    json.append(",\"action\":\"action_").append(action).append('"');
    double draw = random.nextDouble();
    appendUser(json, (int) (USERS * draw * draw), time);
    json.append(",\"network\":\"").append(random.nextInt(3) == 0 ? "cellular" : "wifi");
    json.append("\",\"screen\":\"screen_").append(random.nextInt(40)).append('"');
    if (random.nextInt(10) > 0) {
      json.append(",\"duration_ms\":").append(random.nextInt(30_000));
    }
    json.append(",\"props\":{\"item_id\":\"v").append(random.nextInt(100_000)).append('"');
    for (String key : PROPS.subList(0, 1 + random.nextInt(PROPS.size()))) {
      json.append(",\"").append(key).append("\":\"v").append(random.nextInt(30)).append('"');
    }
    if (random.nextInt(50) == 0) {
      json.append(",\"query\":\"say \\\"hi\\\"\"");
    }
    json.append("}}\n");
  }

  /** Gives each user one phone and one city, so that the rows compress as real logs do. */
  private static void appendUser(StringBuilder json, int user, long time) {
    SplittableRandom traits = new SplittableRandom(user);
    City city = CITIES.get(traits.nextInt(CITIES.size()));
    Phone phone = PHONES.get(traits.nextInt(PHONES.size()));
    long halfHour = time / 1_800_000;
    json.append(",\"user_id\":").append(1_000_000_000L + user);
    json.append(",\"session_id\":\"").append(HEX.toHexDigits(traits.nextLong() + halfHour));
    json.append("\",\"device\":{\"id\":\"").append(HEX.toHexDigits(traits.nextLong()));
    json.append("\",\"os\":\"").append(phone.os());
    json.append("\",\"os_version\":\"").append(traits.nextInt(11, 18));
    json.append('.').append(traits.nextInt(4));
    json.append("\",\"model\":\"").append(phone.model());
    json.append("\"},\"app_version\":\"5.").append(traits.nextInt(12));
    json.append(".0\",\"country\":\"").append(city.country());
    json.append("\",\"city\":\"").append(city.name());
    json.append("\",\"ip\":\"198.51.100.").append(traits.nextInt(256));
    json.append("\",\"lat\":").append(traits.nextInt(-89, 90));
    json.append('.').append(traits.nextInt(1000, 10_000));
    json.append(",\"lon\":").append(traits.nextInt(-179, 180));
    json.append('.').append(traits.nextInt(1000, 10_000));
    json.append(",\"is_premium\":").append(traits.nextInt(5) == 0);
  }

  private static Column column(String name, String type) {
    return new Column(name, type, List.of(name), null);
  }

  private static String yaml(Column column) {
    String from = String.join(".", column.from());
    return "- {name: %s, type: \"%s\"%s}"
        .formatted(
            column.name(), column.type(), from.equals(column.name()) ? "" : ", from: " + from);
  }

  /** At the default level, compressing would take most of the generator's time. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER_SIZE);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
