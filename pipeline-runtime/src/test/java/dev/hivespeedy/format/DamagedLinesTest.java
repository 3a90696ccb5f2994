package dev.hivespeedy.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * In randomly damaged files, every whole record is read, and each other line or record is counted.
 */
class DamagedLinesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final List<String> PREFIXES =
      List.of(
          "2021-05-29 13:14:15 INFO ",
          "[main] ",
          "app.web\t",
          "<13>host: ",
          "\"GET /\" ",
          "  WARN ",
          "# ");
  private static final List<String> TEXT =
      List.of(
          "java.lang.IllegalStateException: no",
          "\tat example.Main.run(Main.java:7)",
          "  File \"app.py\", line 3, in <module>",
          "Traceback (most recent call last):",
          "--- rotated ---",
          "1,\"a\",2.5",
          "say \"{ and never close",
          "null",
          "42");

  /** A file, and what must be read of it. */
  private static final class Sample {
    final StringBuilder text = new StringBuilder();
    final List<String> records = new ArrayList<>();
    int rejects;

    void add(String written, JsonNode record) {
      text.append(written);
      records.add(record.toString());
    }

    void lose(String written) {
      text.append(written);
      rejects++;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void oneRecordALine(String lineEnd) {
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      var sample = new Sample();
      for (int id = 0; id < 12; id++) {
        JsonNode record = record(random, id);
        String line = record.toString();
        switch (id == 11 ? 0 : random.nextInt(9)) {
          case 1 -> sample.lose(pick(random, PREFIXES) + line + lineEnd);
          case 2 -> sample.lose(pick(random, TEXT) + lineEnd);
          case 3 -> sample.lose(cut(random, line) + lineEnd);
          case 4 -> sample.add("\0".repeat(1 + random.nextInt(40)) + line + lineEnd, record);
          case 5 -> {
            sample.lose(cut(random, line) + "\0".repeat(1 + random.nextInt(40)));
            sample.add(line + lineEnd, record);
          }
          case 6 -> sample.lose(line.replaceFirst("\\d+", "oops") + lineEnd);
          default -> sample.add(line + lineEnd, record);
        }
      }
      assertIsRead(sample, seed);
    }
  }

  @Test
  void prettyPrintedRecords() throws IOException {
    var printer = new DefaultPrettyPrinter().withArrayIndenter(new DefaultIndenter("  ", "\n"));
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      var sample = new Sample();
      for (int id = 0; id < 8; id++) {
        JsonNode record = record(random, id);
        String lines = JSON.writer(printer).writeValueAsString(record);
        switch (id == 7 ? 0 : random.nextInt(9)) {
          case 1 -> sample.lose(pick(random, PREFIXES) + record + "\n");
          case 2 -> sample.lose(pick(random, TEXT.subList(0, 7)) + "\n");
          case 3 -> sample.lose(cut(random, lines).stripTrailing() + "\n");
          case 4 -> sample.lose(lines.replaceFirst("\\d+", "oops") + "\n");
          case 5 -> sample.lose(withoutOneComma(random, lines) + "\n");
          default -> sample.add(lines + "\n", record);
        }
      }
      assertIsRead(sample, seed);
    }
  }

  /** As Firehose joins records. A cut where a value is due takes the next record as that value. */
  @Test
  void recordsRunTogether() {
    int clear = 0;
    for (int seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed);
      var sample = new Sample();
      int broken = random.nextInt(5);
      for (int id = 0; id < 8; id++) {
        JsonNode record = record(random, id);
        if (id == broken) {
          sample.lose(cut(random, record.toString()));
        } else {
          sample.add(record.toString(), record);
        }
      }
      RawFiles.Outcome outcome = RawFiles.read(sample.text.toString());
      if (outcome.damage() == null) {
        assertIsRead(sample, seed);
        clear++;
      } else {
        String taken = sample.records.get(broken);
        assertThat(outcome.records().stream().filter(record -> !record.equals(taken)))
            .as("seed %d", seed)
            .containsExactlyElementsOf(
                sample.records.stream().filter(record -> !record.equals(taken)).toList());
        assertThat(outcome.rejects()).hasSize(1);
      }
    }
    assertThat(clear).isGreaterThan(1500);
  }

  /** Whatever bytes are changed, each line that is not blank is part of a record or of a reject. */
  @Test
  void noLineGoesUncounted() {
    String noise = "{}[]\",: \n\\x\0";
    for (int seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed);
      var text = new StringBuilder("{}\n");
      for (int id = 0; id < 6; id++) {
        JsonNode record = record(random, id);
        text.append(seed % 2 == 0 ? record.toString() : record.toPrettyString()).append('\n');
      }
      for (int changes = 1 + random.nextInt(6); changes > 0; changes--) {
        text.setCharAt(
            3 + random.nextInt(text.length() - 3), noise.charAt(random.nextInt(noise.length())));
      }
      RawFiles.Outcome outcome = RawFiles.read(text.toString());
      if (outcome.damage() == null) {
        assertThat(
                words(
                    outcome.calls().stream()
                        .map(RawFiles.Call::text)
                        .collect(Collectors.joining())))
            .as("seed %d: %s", seed, text)
            .isEqualTo(words(text.toString()));
      }
    }
  }

  /**
   * Letters and digits, in any order, since a line inside a broken record is rejected before it.
   */
  private static int[] words(String text) {
    return text.chars().filter(Character::isLetterOrDigit).sorted().toArray();
  }

  private static void assertIsRead(Sample sample, int seed) {
    RawFiles.Outcome outcome = RawFiles.read(sample.text.toString());
    String context = "seed " + seed + ": " + sample.text.toString().replace("\n", "\\n");
    assertThat(outcome.records()).as(context).isEqualTo(sample.records);
    assertThat(outcome.rejects()).as(context).hasSize(sample.rejects);
    assertThat(outcome.damage()).as(context).isNull();
  }

  private static JsonNode record(Random random, int id) {
    ObjectNode record = JSON.createObjectNode().put("id", id);
    record.put("text", pick(random, List.of("plain", "{\"a\":1}", "}{", "a\\", "[{")));
    if (random.nextBoolean()) {
      record.putObject("user").put("id", 7).putObject("device").put("os", "ios");
    }
    ArrayNode items = record.putArray("items");
    for (int i = random.nextInt(3); i > 0; i--) {
      items.addObject().put("id", -i).putArray("tags").add("x").add(2);
    }
    return record;
  }

  private static String cut(Random random, String text) {
    return text.substring(0, 1 + random.nextInt(text.length() - 1));
  }

  private static String withoutOneComma(Random random, String lines) {
    List<Integer> commas =
        Pattern.compile(",\n").matcher(lines).results().map(MatchResult::start).toList();
    return new StringBuilder(lines).deleteCharAt(pick(random, commas)).toString();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
