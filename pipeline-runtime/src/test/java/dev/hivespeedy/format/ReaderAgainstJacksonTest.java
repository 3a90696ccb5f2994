package dev.hivespeedy.format;

import static dev.hivespeedy.format.RawFiles.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hivespeedy.format.RawFiles.Call;
import dev.hivespeedy.format.RawFiles.Outcome;
import dev.hivespeedy.table.DynamicColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On random files, the reader finds just the records that Jackson does. */
class ReaderAgainstJacksonTest {
  private static final ObjectMapper JACKSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();
  private static final DynamicColumn COLUMN = new DynamicColumn("p", List.of("a", "b"));
  private static final List<String> KEYS =
      List.of(
          "a", "a", "\\u0061", "b", "b", "", "ключ", "a_rather_long_key_1", "a_rather_long_key_2");
  private static final List<String> BARE =
      List.of(
          "true",
          "false",
          "null",
          "0",
          "-0",
          "12345678901234567890",
          "-1.5",
          "2E+3",
          "1e-7",
          "NaN",
          "-Infinity");
  private static final List<String> PIECES =
      List.of(
          "x",
          "plain text",
          "é",
          "東",
          "{",
          "}",
          "]",
          ",",
          ":",
          "\\\"",
          "\\\\",
          "\\/",
          "\\n",
          "\\u00e9",
          "\177");
  private static final String NOISE = "{}[]\",:\\ 01-+.eEutn\t\1é";

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void wellFormedFiles(int seed) throws JsonProcessingException {
    Random random = new Random(seed);
    List<String> blanks = seed % 2 == 0 ? List.of("") : List.of("", "", " ", "\n", "\r\n\t");
    List<String> records =
        IntStream.range(0, 3000).mapToObj(i -> object(random, blanks, 3)).toList();
    String file =
        switch (seed % 3) {
          case 0 -> String.join("\n", records);
          case 1 -> String.join("", records);
          default -> "[" + String.join(",", records) + "]";
        };

    Outcome outcome = read(file, COLUMN);

    assertThat(outcome.damage()).isNull();
    assertThat(outcome.calls()).hasSameSizeAs(records);
    for (int i = 0; i < records.size(); i++) {
      Call call = outcome.calls().get(i);
      JsonNode expected = JACKSON.readTree(records.get(i));
      assertThat(JACKSON.readTree(call.text())).isEqualTo(expected);
      assertThat(call.text()).doesNotContain("\n", "\r");
      // No random string holds a whole object with a key, but some begin as one.
      assertThat(call.rejected())
          .isEqualTo(expected.path("a").asText().matches("(?s)\\s*\\{\\s*\".*"));
      if (call.rejected()) {
        continue;
      }
      JsonNode value = expected.path("a").path("b");
      String found = HivePaths.values(new Partition(call.where())).get(0);
      if (value.isNull() || value.isMissingNode() || "".equals(value.textValue())) {
        assertThat(found).isNull();
      } else {
        assertThat(value.isTextual() ? JACKSON.valueToTree(found) : JACKSON.readTree(found))
            .isEqualTo(value);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void changedLineIsARecordOnlyIfJacksonAgrees(int seed) {
    Random random = new Random(seed);
    for (int round = 0; round < 4000; round++) {
      String good = object(random, List.of("", "", " "), 2);
      StringBuilder changed = new StringBuilder(good);
      int at = 1 + random.nextInt(good.length() - 1);
      char noise = NOISE.charAt(random.nextInt(NOISE.length()));
      switch (random.nextInt(4)) {
        case 0 -> changed.setLength(at);
        case 1 -> changed.deleteCharAt(at);
        case 2 -> changed.insert(at, noise);
        default -> changed.setCharAt(at, noise);
      }
      String line = changed.toString();

      List<Call> calls = read(good + "\n" + line + "\n" + good + "\n", COLUMN).calls();

      List<String> texts = calls.stream().map(Call::text).toList();
      assertThat(texts).as(line).startsWith(good).endsWith(good).hasSizeGreaterThan(1);
      boolean accepted =
          calls.size() == 3 && isRecord(calls.get(1)) && texts.get(1).equals(line.strip());
      assertThat(accepted).as(line).isEqualTo(isWellFormed(line));
      assertThat(calls).as(line).allMatch(call -> !isRecord(call) || isWellFormed(call.text()));
    }
  }

  /** Wherever one of them is cut, the others are read or the file is damaged. */
  @ParameterizedTest
  @ValueSource(strings = {"", "\n", ","})
  void cutRecordNeverHidesItsNeighbours(String separator) {
    Random random = new Random(7);
    for (int round = 0; round < 2000; round++) {
      List<String> others = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        others.add("{\"id\":" + i + ",\"v\":" + object(random, List.of(""), 1) + "}");
      }
      String whole = object(random, List.of(""), 2);
      List<String> all = new ArrayList<>(others);
      all.add(random.nextInt(3), whole.substring(0, 1 + random.nextInt(whole.length() - 1)));
      String joined = String.join(separator, all);
      String file = separator.equals(",") ? "[" + joined + "]" : joined;

      Outcome outcome = read(file);

      if (outcome.damage() == null || separator.equals("\n")) {
        assertThat(outcome.records()).as(file).isEqualTo(others);
        assertThat(outcome.rejects()).as(file).hasSize(1);
      }
    }
  }

  /** A record that is refused for its partition's value was well-formed. */
  private static boolean isRecord(Call call) {
    return !call.rejected() || call.where().startsWith("column");
  }

  private static boolean isWellFormed(String line) {
    try {
      return JACKSON.readTree(line).isObject();
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private static String object(Random random, List<String> blanks, int depth) {
    StringJoiner members = new StringJoiner(",", "{" + pick(random, blanks), "}");
    for (int i = random.nextInt(depth + 3); i > 0; i--) {
      String key = pick(random, KEYS);
      // What may become a folder's name stays short.
      String value = value(random, blanks, key.equals("b") ? 0 : depth);
      members.add(pick(random, blanks) + '"' + key + '"' + pick(random, blanks) + ':' + value);
    }
    return members.toString();
  }

  private static String value(Random random, List<String> blanks, int depth) {
    IntStream some = IntStream.range(0, random.nextInt(5));
    String value =
        switch (random.nextInt(depth == 0 ? 2 : 5)) {
          case 0 -> pick(random, BARE);
          case 1 -> '"' + String.join("", some.mapToObj(i -> pick(random, PIECES)).toList()) + '"';
          case 2 ->
              '['
                  + String.join(",", some.mapToObj(i -> value(random, blanks, depth - 1)).toList())
                  + ']';
          default -> object(random, blanks, depth - 1);
        };
    return pick(random, blanks) + value + pick(random, blanks);
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
