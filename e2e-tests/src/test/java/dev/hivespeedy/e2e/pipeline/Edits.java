package dev.hivespeedy.e2e.pipeline;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A day of wiki edits in 24 raw files, partitioned by namespace. They are made up, unless the
 * property {@code speedy.data} names the real ones; see docs/testing.md.
 */
public final class Edits {
  static final int FILES = 24;
  static final int ROWS = 24_433;
  static final int NAMESPACES = 235;

  private static final List<String> STEMS =
      List.of("User talk", "Обсуждение", "利用者", "Wikipédia", "a/b=c%", "Q&A+", "نقاش");
  private static final List<String> FLAGS =
      List.of("isRobot", "isUnpatrolled", "isNew", "isMinor", "isAnonymous");
  private static final List<Column> COLUMNS =
      Stream.of(
              columns("boolean", FLAGS),
              columns(
                  "string", List.of("channel", "flags", "page", "countryName", "countryIsoCode")),
              columns("int", List.of("added", "deleted", "commentLength", "metroCode")),
              columns("bigint", List.of("delta")),
              columns("double", List.of("deltaBucket")),
              columns("timestamp", List.of("timestamp")))
          .flatMap(List::stream)
          .toList();

  private static final String REAL = System.getProperty("speedy.data", "");

  private Edits() {}

  public static Input load() throws IOException {
    List<String> lines = areReal() ? Input.lines(Files.readAllBytes(Path.of(REAL))) : madeUp();
    List<byte[]> files = new ArrayList<>();
    for (int file = 0; file < FILES; file++) {
      files.add(
          Input.gzip(
              lines.subList(file * lines.size() / FILES, (file + 1) * lines.size() / FILES)));
    }
    return new Input(files, COLUMNS, "namespace");
  }

  static boolean areReal() {
    return !REAL.isEmpty();
  }

  private static List<String> madeUp() {
    var random = new Random(27);
    return IntStream.range(0, ROWS).mapToObj(row -> edit(row, random).toString()).toList();
  }

  private static ObjectNode edit(int row, Random random) {
    // Every namespace once, then four fifths in one, and the rest in a few.
    int namespace = row < NAMESPACES ? row : random.nextInt(5) > 0 ? 0 : random.nextInt(150);
    int delta = (int) (random.nextGaussian() * 500);
    ObjectNode edit = JsonNodeFactory.instance.objectNode();
    FLAGS.forEach(flag -> edit.put(flag, random.nextBoolean()));
    edit.put("channel", "#w" + random.nextInt(51) + ".wiki")
        .put("timestamp", Instant.parse("2016-06-27T00:00:00Z").plusMillis(row * 3517L).toString())
        .put("flags", random.nextBoolean() ? "" : "MB")
        .put("page", random.nextInt(6) == 0 ? null : "Straße \"" + row + "\" \\ 😀")
        .put("added", Math.max(0, delta))
        .put("deleted", Math.max(0, -delta))
        .put("delta", delta)
        .put("deltaBucket", Math.floor(delta / 100.0) * 100)
        .put("commentLength", random.nextInt(200))
        .put("namespace", STEMS.get(namespace % STEMS.size()) + " " + namespace);
    if (random.nextInt(10) == 0) {
      edit.put("countryName", "Côte d'Ivoire").put("countryIsoCode", "CI").putNull("metroCode");
    }
    return edit;
  }

  /** Hive's names are in lower case, and the records' keys are not. */
  private static List<Column> columns(String type, List<String> keys) {
    return keys.stream()
        .map(key -> key.toLowerCase(Locale.ROOT))
        .map(name -> new Column(name, type, List.of(name), null))
        .toList();
  }
}
