package dev.hivespeedy.format;

import static dev.hivespeedy.format.RawFiles.json;
import static dev.hivespeedy.format.RawFiles.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.format.RawFiles.Call;
import dev.hivespeedy.format.RawFiles.Outcome;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.table.DynamicColumn;
import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
        "A,B",
        "A,\nB,\n",
        "A\n\0\0\0\nB\n",
        "A\n[\n  B\n]\n",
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
        "A\n|{'x':'{a}{b}','list':[{'y':1},{'y':oops},{'y':3}]}|\nB\n",
        "A\n|{'x':01}|\nB\n",
        "A\n|{'x':1,}|\nB\n",
        "A\n|{'x':'\\q'}|\nB\n",
        "A\n|{'x':'cut|\0\0\0B\n",
        "A\n|{'x':|\0\0\0B\n",
        "A\n|{'x':'cut|B\n",
        "A\n|{'x':1,|B\n",
        "A|{'x':'cut|B",
        "A\n|{'x':'holds {'y':1} unescaped'}|\nB\n",
        "A\n|{'x':'holds {'y':1}{'y':2}'}|\nB\n",
        "A\n|2021-05-29 INFO {'x':1}|\nB\n",
        "A\n|INFO {\n  'x': [\n    {'y': 1}\n  ]\n}|\nB\n",
        "A\n|{\n  x: 1,\n  // note\n  y: [\n    2\n    3\n  ]\n}|\nB\n",
        "A\n|{\n  'x': 1\n  'y': [\n    {'z': 1},\n    {'z': 2}\n  ]\n}|\nB\n",
        "A\n|{'x': 1,\n 'y': oops}|\nB\n",
        "  |'x': [\n    {\n      'y': 1\n    }\n  ]\n}|\nA\nB\n",
        "|banner|\n  A\n  B\n",
        "|banner|\n[\n  A,\n  B\n]\n",
        "[A,|oops,|B]",
        "|{'x':None},|A,B",
        "A,|{'x':None},|B",
        "A\n|{'x':None,'list':[\n  {'y':1}\n]}|\nB\n",
        "A\n|INFO got [\n  {\n    'y': 1\n  }\n]|\nB\n",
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
        .isEqualTo(
            new Outcome(
                List.of(new Call(true, "malformed JSON: expected a key in double quotes", "{oops")),
                null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plain text\n  and more",
        "{'x':'two\nlines'}",
        "Error:\n\tat one\n\tat two\n\tat three",
        "{'x':1,\n\tat one\n\tat two",
        "{\n\tat one\n\tat two",
        "t=1 {'x':1}\nt=2 {'x':2}\nt=3 {'x':3}",
        "'app': {'x':1}\n'app': {'x':2}\n'app': {'x':3}",
        "'x':1}\n'x':2}\n'x':3}",
        "{'x':[\n'1','a'\n'2','b'"
      })
  void eachLostLineIsOneReject(String lines) {
    Outcome outcome = read(file("A\n") + json(lines) + file("\nB\n"));
    assertThat(outcome.damage()).isNull();
    assertThat(outcome.records()).containsExactly(A, B);
    assertThat(outcome.rejects())
        .extracting(Call::text)
        .containsExactlyInAnyOrderElementsOf(json(lines).lines().map(String::strip).toList());
  }

  /** The second cell has the records that are still read. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          A{'x':BB              | AB  | 1 | line 1, column 22 is broken
          A{'x':{'y':1,'z':tBB  | ABB | 1 |
          A{'x':'cutBB          | ABB | 1 |
          A{'x':'cut{'y':'cutBB | ABB | 1 | start is unclear
          [A,{'x':'cut,B,B]     | A   | 1 | start is unclear
          [A,{'x':~[B,B]~[B]    | ABBB | 1 | array before line 2 is not closed
          [A                    | A   | 0 | ends inside its top-level array
          [A,{'x':              | A   | 0 | ends inside its top-level array
          """)
  void whereRecordsShareALineTheReadableAreReadAndAnUnclearCountIsDamage(
      String shape, String readable, int rejects, String damage) {
    Outcome outcome = read(file(shape.replace('~', '\n')));
    assertThat(String.join("", outcome.records())).isEqualTo(file(readable));
    assertThat(outcome.rejects()).hasSize(rejects);
    if (damage == null) {
      assertThat(outcome.damage()).isNull();
    } else {
      assertThat(outcome.damage()).contains(damage);
    }
  }

  @Test
  void linesAfterDamageAreStillRead() {
    Outcome outcome = read(file("[\nA,\n{'x':'cut,A,A\nB\n]"));
    assertThat(outcome.records()).containsExactly(A, B);
    assertThat(outcome.damage()).contains("line 3, column 1");
  }

  /** Two good records come first, of which one is pretty-printed and one ends in CRLF. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          secret {'a':1}          | 5 | 1  | expected { to begin a record
          {'a':secret}            | 5 | 6  | expected a value
          {'a':trve}              | 5 | 8  | expected a number, true, false, null or a string in double quotes
          {'a':1 'secret':2}      | 5 | 8  | expected a comma or }
          {'a':[1 2]}             | 5 | 9  | expected a comma or ]
          {'a':01}                | 5 | 7  | expected a comma or }
          {'a' 1}                 | 5 | 6  | expected a colon after the key
          {'a':1,}                | 5 | 8  | expected a key in double quotes
          {'a':'\\q'}             | 5 | 8  | expected a valid escape after the backslash
          {'a':'\\u12x4'}         | 5 | 11 | expected a valid escape after the backslash
          {'a':'\\\\secret        | 5 | 15 | the record is cut off; expected a closing quote, or an escape for a control character
          {'a':                   | 5 | 6  | the record is cut off; expected a value
          {~  'a': 1,~~  'b': x~} | 8 | 8  | expected a value
          """)
  void malformedJsonSaysWhereAndWhatWasExpected(
      String record, int line, int column, String expected) throws DamagedFileException {
    assertThat(
            RawFiles.rejections(json("{\n'a':1\n}\n{}\r\n" + record.replace('~', '\n') + "\n{}\n")))
        .containsExactly(
            new Rejection(
                "malformed JSON: " + expected,
                new Rejection.Position(line, column),
                HiddenRecords.NONE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'x':'a'b'},", "{'x':'cut", "x':2},", "INFO "})
  void recordsBehindABrokenStartOfTheirLineAreWeighed(String start) throws DamagedFileException {
    String line = json(start + "{'id':1},".repeat(9000));
    assertThat(RawFiles.rejections("{}\n" + line))
        .singleElement()
        .extracting(Rejection::hidden)
        .isEqualTo(HiddenRecords.bySize(line.length()));
  }

  @Test
  void aRejectThatMayHoldManyRecordsSaysSo() throws DamagedFileException {
    String items = "{'id':1,'tags':[{},{}]},".repeat(99) + "{}";
    String large = ofSize(MAX_RECORD_BYTES + 5);
    assertThat(
            RawFiles.rejections(
                json("{}\n[" + items + "]\n{'Records':[" + items + "\n{'cut':[{},{},{\n") + large))
        .extracting(Rejection::hidden)
        .containsExactly(
            new HiddenRecords(99, 0, 0),
            HiddenRecords.bySize(12 + items.length()),
            HiddenRecords.NONE,
            new HiddenRecords(0, 1, large.length()));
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
