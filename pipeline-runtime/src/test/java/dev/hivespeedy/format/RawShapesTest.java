package dev.hivespeedy.format;

import static dev.hivespeedy.format.RawFiles.json;
import static dev.hivespeedy.format.RawFiles.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.format.RawFiles.Call;
import dev.hivespeedy.format.RawFiles.Outcome;
import dev.hivespeedy.table.DynamicColumn;
import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * How records are laid out in a file, and what a broken one costs. In each case A and B are good.
 */
class RawShapesTest {
  private static final String A = json("{'a':[1,{'x':'} {'}]}");
  private static final String B = json("{'b':NaN,'c':-Infinity}");
  private static final int MAX_RECORD_BYTES = 16 << 20;

  private static String file(String shape) {
    return json(shape).replace("A", A).replace("B", B);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A\nB\n",
        "A\nB",
        "A\r\nB\r\n",
        "A\rB\r",
        "\n\n  A \n\t\n\nB\n\n",
        "AB",
        "A B",
        "\uFEFFA\n\uFEFFB\n",
        "[A,B]",
        "\uFEFF [\r\n  A,\r\n  B\r\n]\r\n",
        "[A]\n[]\n[B]\n",
        "{\n  'a' : [\n    1,\n    { 'x': '} {' }\n  ]\n}\nB",
        "{\n'a'\n: [\n1,\n{\n'x': '} {'\n}\n]\n}\nB"
      })
  void readsAsTheCleanFile(String shape) {
    assertThat(read(file(shape)))
        .isEqualTo(new Outcome(List.of(new Call(false, "", A), new Call(false, "", B)), null));
  }

  @Test
  void lineBreakBeforeAColonIsNoticedEachTime() {
    assertThat(read(json("{'k'\n:1}{'k'\n:2}"), new DynamicColumn("k", List.of("k"))).records())
        .containsExactly(json("{'k':1}"), json("{'k':2}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \r\n\n", "\uFEFF", "[]", "[\n]\n"})
  void hasNoRecords(String text) {
    assertThat(read(text)).isEqualTo(new Outcome(List.of(), null));
  }

  /** The broken record stands between the bars. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "A\n|{'x':'cut|\nB\n",
        "A\n|{'x':|\nB\n",
        "A\n|{'x':[|\nB",
        "A\r\n|{'x':1,|\r\nB\r\n",
        "A\n|{'x':'cut\\|\nB\n",
        "A\n|{'x':'cut|\n\uFEFFB\n",
        "A\n|{'x':'two\nlines'}|\nB\n",
        "A\n|{'x':'{a}{b}','list':[{'y':1},{'y':oops},{'y':3}]}|\nB\n",
        "A\n|{'x':01}|\nB\n",
        "A\n|{'x':1,}|\nB\n",
        "A\n|{'x':'\\q'}|\nB\n",
        "A\n|\0\0\0|\nB\n",
        "A\n|plain text\n  and more|\nB\n",
        "A |junk|\nB\n",
        "|2021-05-29 starting|\nA\nB\n",
        "|[info] starting|\nA\nB\n",
        "|[1,2]|\nA\nB\n",
        "A\n|[{'x':1}]|\nB\n",
        "A\n|null|\nB\n",
        "A\nB\n|42|",
        "A\nB\n|{'x':{'y':tr|",
        "  A\n  |{'x':'cut|\n  B\n",
        "A\n|{\n  'x': [\n    {\n      'y': oops\n    },\n    {'y': 2}\n  ]\n}|\nB",
        "A\n|{\n'x': oops,\n'list': [\n{\n'y': 1\n},\n{\n'y': 2\n}\n]\n}|\nB",
        "A\n|{\n  'x': 1,|\nB",
        "A|{'x':oops,'y':{'z':'}'}}|B",
        "AB|{'x':{'y':'cut|",
        "[A,|7|,B]",
        "[|null|,A,B]",
        "[A,|{'x':oops},|B]",
        "[A,B,|{'x':oops}|]",
        "[\n  A,\n  |{'x':'cut|\n  B\n]"
      })
  void brokenRecordIsOneReject(String shape) {
    Outcome outcome = read(file(shape.replace("|", "")));
    assertThat(outcome.damage()).isNull();
    assertThat(outcome.records()).containsExactly(A, B);
    assertThat(outcome.rejects())
        .extracting(Call::text)
        .containsExactly(json(shape.split("\\|")[1]));
  }

  @Test
  void fileOfOneBrokenRecordIsOneReject() {
    assertThat(read("{oops\n"))
        .isEqualTo(new Outcome(List.of(new Call(true, "malformed JSON", "{oops")), null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A{'x':'cutBB",
        "A{'x':'cutB",
        "A{'x':BB",
        "A{'x':1,B",
        "A\n{'x':'cutBB\n",
        "A,B,B",
        "[A,{'x':'cut,B,B]",
        "[A,oops,B]",
        "[\nA,\n{'x':'cut,B,B\n]",
        "[A",
        "[A,{'x':"
      })
  void unclearBoundaryIsDamage(String shape) {
    Outcome outcome = read(file(shape));
    assertThat(outcome.damage()).containsAnyOf("start is unclear", "ends inside");
    assertThat(outcome.calls()).containsExactly(new Call(false, "", A));
  }

  @Test
  void linesAfterDamageAreStillRead() {
    Outcome outcome = read(file("A{'x':'cutAA\nB\n"));
    assertThat(outcome.records()).containsExactly(A, B);
    assertThat(outcome.damage()).contains("byte " + A.length());
  }

  @ParameterizedTest
  @ValueSource(strings = {"A\n%s\nB\n", "A%sB", "[A,%s,B]"})
  void nestingIsLimited(String shape) {
    assertThat(read(file(shape).formatted(nested(200))).records())
        .containsExactly(A, nested(200), B);
    for (int depth : new int[] {201, 100_000}) {
      Outcome outcome = read(file(shape).formatted(nested(depth)));
      assertThat(outcome.damage()).isNull();
      assertThat(outcome.records()).containsExactly(A, B);
      assertThat(outcome.rejects())
          .extracting(Call::where)
          .containsExactly("nested deeper than 200 levels");
    }
  }

  @Test
  void manyCutLinesDoNotNest() {
    Outcome outcome = read(file("{'x':\n".repeat(500) + "A\nB"));
    assertThat(outcome.rejects()).hasSize(500);
    assertThat(outcome.records()).containsExactly(A, B);
  }

  @Test
  void recordOfTheLargestSizeIsRead() {
    assertThat(readOnce(A + ofSize(MAX_RECORD_BYTES) + B).records())
        .extracting(String::length)
        .containsExactly(A.length(), MAX_RECORD_BYTES, B.length());
  }

  @ParameterizedTest
  @ValueSource(strings = {"A\n%s\nB\n", "A%sB", "[A,%s,B]", "A\n%.16999999s\nB\n"})
  void largerRecordIsRejectedWithItsStart(String shape) {
    String large = ofSize(shape.contains(".") ? 18_000_000 : MAX_RECORD_BYTES + 1);
    Outcome outcome = readOnce(file(shape).formatted(large));
    assertThat(outcome.damage()).isNull();
    assertThat(outcome.records()).containsExactly(A, B);
    assertThat(outcome.rejects())
        .containsExactly(new Call(true, "larger than 16 MiB", large.substring(0, 64 << 10)));
  }

  private static Outcome readOnce(String text) {
    return read(new ByteArrayInputStream(RawFiles.utf8(text)));
  }

  private static String nested(int depth) {
    return "{\"x\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
  }

  private static String ofSize(int bytes) {
    return "{\"x\":\"" + "y".repeat(bytes - 8) + "\"}";
  }
}
