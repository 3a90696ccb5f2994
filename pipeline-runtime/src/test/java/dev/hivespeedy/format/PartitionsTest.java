package dev.hivespeedy.format;

import static dev.hivespeedy.format.RawFiles.bytes;
import static dev.hivespeedy.format.RawFiles.json;
import static dev.hivespeedy.format.RawFiles.read;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.format.RawFiles.Call;
import dev.hivespeedy.table.DynamicColumn;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest {
  private static final DynamicColumn ACTION = new DynamicColumn("action", List.of("action"));
  private static final DynamicColumn OS = new DynamicColumn("os", List.of("device", "os"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"action":"click"}                      | action=click/
          {"ACTION" : "Click"}                    | action=Click/
          {"\\u0061ction":"\\u00e9\\ud83d\\ude00"} | action=é😀/
          {"action":"a","Action":"b"}             | action=a/
          {"ACTION":"a","Action":"b"}             | action=b/
          {"x":{"action":"a"},"action":"b"}       | action=b/
          {"action":"../a=b%\\n"}                 | action=..%2Fa%3Db%25%0A/
          {"action":1.50}                         | action=1.50/
          {"action":true}                         | action=true/
          {"action":[1, 2]}                       | action=%5B1,2%5D/
          {"action":"null"}                       | action=null/
          {"action":null}                         | action=__HIVE_DEFAULT_PARTITION__/
          {"action":""}                           | action=__HIVE_DEFAULT_PARTITION__/
          {"actions":"a"}                         | action=__HIVE_DEFAULT_PARTITION__/
          {"action":"\\ud83d"}                    | column action: holds half of a surrogate pair, as when an emoji is cut in two
          """)
  void valueNamesTheFolder(String record, String expected) {
    // The second time, the keys are guessed and the partition is cached.
    assertThat(read(record + record, ACTION).calls())
        .extracting(Call::where)
        .containsExactly(expected, expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int        | "007"                 | k=7/
          int        | 7.0                   | k=7/
          int        | "-0"                  | k=0/
          bigint     | -9223372036854775808  | k=-9223372036854775808/
          smallint   | 1e2                   | k=100/
          tinyint    | 128                   | column k: out of range for tinyint
          int        | 7.5                   | column k: not a whole number
          int        | [7]                   | column k: not a number
          int        | ""                    | k=__HIVE_DEFAULT_PARTITION__/
          boolean    | "TRUE"                | k=true/
          boolean    | 0                     | k=false/
          boolean    | "yes"                 | column k: not a boolean
          date       | "0033-05-29"          | k=0033-05-29/
          date       | "2021-02-29"          | column k: not a date such as 2021-05-29; a partition column takes no format
          date       | ""                    | k=__HIVE_DEFAULT_PARTITION__/
          date       | null                  | k=__HIVE_DEFAULT_PARTITION__/
          varchar(3) | "東/京"                | k=東%2F京/
          varchar(3) | 1234                  | column k: longer than 3 characters
          """)
  void typedValueIsSpelledAsHiveSpellsIt(String type, String value, String expected) {
    String record = "{\"k\":" + value + "}";
    assertThat(read(record + record, new DynamicColumn("k", List.of("k"), type)).calls())
        .extracting(Call::where)
        .containsExactly(expected, expected);
  }

  @Test
  void pathsLeadIntoTheLastOfRepeatedObjects() {
    String file =
        """
        {'Device':{'OS':'ios'},'action':'a'}
        {'device':{'os':'ios'},'device':{},'action':'a'}
        {'device':'ios','action':'a'}
        {'action':'ios'}
        {'device.os':'flat','action':'a'}
        {'device':'{\\'os\\':\\'quoted\\'}','action':'a'}
        {'device':'{\\'os\\':\\'cut','action':'a'}
        """;
    assertThat(read(json(file), OS, ACTION).calls())
        .extracting(Call::where)
        .containsExactly(
            "os=ios/action=a/",
            "os=__HIVE_DEFAULT_PARTITION__/action=a/",
            "os=__HIVE_DEFAULT_PARTITION__/action=a/",
            "os=__HIVE_DEFAULT_PARTITION__/action=ios/",
            "os=flat/action=a/",
            "os=quoted/action=a/",
            "column os: its path leads into a string whose JSON is malformed");
  }

  @Test
  void invalidUtf8MattersOnlyInAValueThatIsUsed() {
    assertThat(read(bytes(json("{'action':'\377'}{'\377':'\377','action':'a'}")), ACTION).calls())
        .extracting(Call::where)
        .containsExactly("column action: invalid UTF-8", "action=a/");
  }

  @ParameterizedTest
  @CsvSource({"x,248", "é,124", "/,82"})
  void folderNameIsLimitedAfterEscaping(String character, int most) {
    String record = json("{'action':'%s'}");
    List<Call> calls =
        read(
                record.formatted(character.repeat(most))
                    + record.formatted(character.repeat(most + 1)),
                ACTION)
            .calls();
    assertThat(calls).extracting(Call::rejected).containsExactly(false, true);
    assertThat(calls.get(1).where()).startsWith("column action: too long");
  }

  @Test
  void moreKeysAndValuesThanTheCachesHoldAreStillRight() {
    int count = 20_000;
    String file =
        IntStream.range(0, count)
            .mapToObj(
                i -> json("{'key" + i + "':0,'action'" + " ".repeat(i / 5000) + ":" + i + "}"))
            .collect(joining("\n"));
    assertThat(read(file, ACTION).calls().stream().map(Call::where).toList())
        .isEqualTo(IntStream.range(0, count).mapToObj(i -> "action=" + i + "/").toList());
  }

  @Test
  void foldersAreHivesAndReadBack() {
    String ascii = IntStream.range(0, 128).mapToObj(Character::toString).collect(joining());
    List<String> names = List.of("Dt", "a", "b");
    List<String> values = List.of(ascii, "", "東京%");
    String folder = HivePaths.periodFolder(names, values);
    assertThat(folder).isEqualTo(FileUtils.makePartName(names, values) + "/");
    assertThat(HivePaths.values(new Partition(folder))).containsExactly(ascii, null, "東京%");
    assertThat(HivePaths.values(new Partition(""))).isEmpty();
  }
}
