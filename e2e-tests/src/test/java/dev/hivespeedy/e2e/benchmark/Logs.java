package dev.hivespeedy.e2e.benchmark;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.e2e.benchmark.Log.Draw;
import dev.hivespeedy.e2e.benchmark.Log.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The benchmarks' logs. Both have 300 actions. */
enum Logs {
  /** A mobile app's events: 18 short values and a small map, 500 bytes in all. */
  ACTIONS(50_000, Logs::events),
  /** Those, and 37 more columns with prose in several scripts, structs, arrays and maps. */
  WIDE(5_000, Logs::wideEvents);

  private static final String[] SYLLABLES =
      "a an ar be co de di e en er fi ga ho i in is ka le li ma mo ne o on pa re ro sa st te th to u ve"
          .split(" ");
  private static final String[] RARE_WORDS = {"größer", "東京", "да", "\\n", "\\\"so\\\"", "🙂"};
  private static final String[] PROPERTIES = {"position", "source", "variant", "query", "tab"};

  final int rowsPerFile;
  private final Supplier<List<Field>> fields;

  Logs(int rowsPerFile, Supplier<List<Field>> fields) {
    this.rowsPerFile = rowsPerFile;
    this.fields = fields;
  }

  Log log() {
    return new Log(fields.get(), Log.zipf(300));
  }

  private static List<Field> events() {
    return List.of(
        text("event_id", d -> new UUID(d.any().nextLong(), d.any().nextLong())),
        new Field("ts", "bigint", Draw::millis),
        text("dt", d -> "2023-11-14"),
        new Field("user_id", "bigint", d -> 1_000_000_000 + d.user().nextInt(200_000)),
        text("device_id", d -> Long.toHexString(d.user().nextLong())),
        text("session_id", d -> Long.toHexString(d.user().nextLong() + d.millis() / 2_000_000)),
        text("os", d -> oneOf(d.user(), "ios", "android", "android", "android")),
        text("os_version", d -> d.user().nextInt(11, 18) + "." + d.user().nextInt(4)),
        text("app_version", d -> "5." + d.user().nextInt(12) + ".0"),
        text("model", d -> oneOf(d.user(), "iPhone", "SM-G99", "Pixel ") + d.user().nextInt(6, 9)),
        text("country", d -> oneOf(d.user(), "AR", "CA", "ES", "IN", "KE", "MX", "PL", "SE", "VN")),
        text(
            "city",
            d ->
                oneOf(
                    d.user(), "Córdoba", "Kraków", "Madrid", "Mumbai", "Nairobi", "Ottawa",
                    "Puebla", "Hanoi", "Lund", "Salta")),
        text("ip", d -> "198.18." + d.user().nextInt(256) + "." + d.user().nextInt(256)),
        text("network", d -> oneOf(d.any(), "wifi", "wifi", "cellular")),
        text("screen", d -> "screen_" + d.any().nextInt(40)),
        new Field("duration_ms", "int", d -> mostly(d, d.any().nextInt(30_000))),
        new Field("lat", "double", d -> d.user().nextInt(900_000) / 1e4 + 1),
        new Field("lon", "double", d -> d.user().nextInt(1_700_000) / 1e4 + 1),
        new Field("is_premium", "boolean", d -> d.user().nextInt(5) == 0),
        new Field("props", "map<string,string>", d -> properties(d.any())));
  }

  private static List<Field> wideEvents() {
    List<Field> fields = new ArrayList<>(events());
    for (int i = 0; i < 10; i++) {
      fields.add(new Field("count_" + i, "int", d -> mostly(d, d.any().nextInt(1000))));
      fields.add(new Field("score_" + i, "double", d -> d.any().nextInt(10_000) / 100.0));
      fields.add(text("label_" + i, d -> prose(d.any(), 3)));
    }
    fields.add(text("title", d -> prose(d.any(), 12)));
    fields.add(text("body", d -> prose(d.any(), d.any().nextInt(50, 350))));
    fields.add(text("referrer", d -> "https://example.org/posts/" + d.any().nextInt(1 << 20)));
    fields.add(
        new Field("tags", "array<string>", d -> several(d, () -> '"' + word(d.any()) + '"')));
    fields.add(new Field("headers", "map<string,string>", d -> properties(d.user())));
    fields.add(
        new Field(
            "author",
            "struct<id:bigint,bio:string,home:struct<street:string,floor:int>>",
            d ->
                "{\"id\":%d,\"bio\":\"%s\",\"home\":{\"street\":\"%s\",\"floor\":%d}}"
                    .formatted(
                        d.user().nextInt(),
                        prose(d.user(), 20),
                        word(d.user()),
                        d.user().nextInt(9))));
    fields.add(
        new Field(
            "comments",
            "array<struct<likes:int,text:string,props:map<string,string>>>",
            d ->
                several(
                    d,
                    () ->
                        "{\"likes\":%d,\"text\":\"%s\",\"props\":%s}"
                            .formatted(
                                d.any().nextInt(100), prose(d.any(), 25), properties(d.any())))));
    return fields;
  }

  private static Field text(String name, Function<Draw, Object> content) {
    return new Field(name, "string", draw -> "\"" + content.apply(draw) + "\"");
  }

  private static String oneOf(SplittableRandom random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static @Nullable Object mostly(Draw draw, Object value) {
    return draw.any().nextInt(10) == 0 ? null : value;
  }

  private static String several(Draw draw, Supplier<String> item) {
    return Stream.generate(item).limit(draw.any().nextInt(1, 6)).collect(joining(",", "[", "]"));
  }

  private static String properties(SplittableRandom random) {
    return Stream.of(PROPERTIES)
        .limit(random.nextInt(1, 6))
        .map(key -> ",\"" + key + "\":\"v" + random.nextInt(30) + "\"")
        .collect(joining("", "{\"item_id\":\"v" + random.nextInt(100_000) + "\"", "}"));
  }

  private static String prose(SplittableRandom random, int words) {
    return Stream.generate(() -> random.nextInt(50) == 0 ? oneOf(random, RARE_WORDS) : word(random))
        .limit(words)
        .collect(joining(" "));
  }

  /** As in a language, a few short words are frequent, and many long ones are rare. */
  private static String word(SplittableRandom random) {
    var word = new StringBuilder();
    for (int rank = (int) Math.pow(50_000, random.nextDouble());
        rank > 0;
        rank /= SYLLABLES.length) {
      word.append(SYLLABLES[rank % SYLLABLES.length]);
    }
    return word.toString();
  }
}
