package dev.hivespeedy.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual's list of functions follows from the {@link Library}. */
class FunctionsPageTest {
  private static final String REGENERATE = "speedy.regenerate";

  private static final String INTRODUCTION =
      """
      <!-- This page is generated from the Library. Run: mvn test -pl sql -am -Dspeedy.regenerate -->
      # Functions

      An [expression](expressions.md) can call these functions, and [your own](udfs.md). They give the types and values of
      Hive 4.1, except where a row says **Differs**. These rules hold for all of them:

      - An argument that is NULL makes the result NULL, unless the function's row says otherwise.
      - A parameter in `[brackets]` may be left out, and one with `...` takes any number of arguments.
      - A `string` parameter also takes a number, a boolean or a time as its text, even where Hive refuses it.
      - No result depends on the JVM's locale. In Hive, `lower`, `format_number` and others do.
      - A constant pattern or path that is not valid is a mistake, which `speedy validate` reports. Hive fails at a row.
      - A call that would give more than 16 Mi characters or 1,000,000 items rejects its row.

      Regular expressions are [Java's](https://docs.oracle.com/en/java/javase/17/docs/api/java.base/java/util/regex/Pattern.html),
      of at most 20,000 characters. In an SQL string, write each backslash twice: `'\\\\d+'`. A search that backtracks without end
      rejects its row, and so does one that repeats a group such as `(a|b)*` more than about 10,000 times in one match.
      """;

  /** Hive's scalar functions that an expression cannot call. */
  private record LeftOut(String names, String reason) {}

  private static final List<LeftOut> LEFT_OUT =
      List.of(
          new LeftOut(
              "rand uuid surrogate_key current_date current_timestamp",
              "A record must give the same row each time that it is read."),
          new LeftOut(
              "current_user current_groups logged_in_user current_database current_schema"
                  + " current_catalog current_authorizer version buildversion",
              "There is no session of Hive."),
          new LeftOut(
              "reflect reflect2 java_method in_file",
              "They reach classes or files. Write a [function of your own](udfs.md)."),
          new LeftOut(
              "xpath xpath_string xpath_boolean xpath_short xpath_int xpath_long xpath_float"
                  + " xpath_double xpath_number sentences",
              "Their work cannot be bounded."),
          new LeftOut(
              "cast_format", "For `CAST(... FORMAT ...)`, write `to_timestamp` or `date_format`."),
          new LeftOut("create_union extract_union", "There is no union type."),
          new LeftOut(
              "ST_* ds_*", "Geometries and sketches need large libraries, and few jobs use them."),
          new LeftOut(
              "murmur_hash deserialize grouping in_bloom_filter bucket_number tumbling_window"
                  + " assert_true enforce_constraint iceberg_*",
              "They serve Hive's own plans, files and tests, as do a few more of its names."));

  @Test
  void theManualListsEveryFunction() throws IOException {
    Path file = Path.of("..", "docs", "functions.md");
    if (Boolean.getBoolean(REGENERATE)) {
      Files.writeString(file, page());
    }
    assertThat(file)
        .as("docs/functions.md is stale. Run: mvn test -pl sql -am -D%s", REGENERATE)
        .usingCharset(UTF_8)
        .hasContent(page());
  }

  @Test
  void noFunctionThatIsListedAsLeftOutExists() {
    assertThat(LEFT_OUT.stream().flatMap(group -> Stream.of(group.names().split(" "))))
        .doesNotContainAnyElementsOf(Library.names());
  }

  private static String page() {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (Library.Group group : Library.GROUPS) {
      page.append("\n## " + group.title() + "\n\n| Call and type | What it does |\n|---|---|\n");
      group.functions().forEach(function -> page.append(row(calls(function), text(function))));
    }
    page.append("\n## Functions of Hive that are left out\n\n| Functions | Why |\n|---|---|\n");
    LEFT_OUT.forEach(
        group -> page.append(row(asCode(Stream.of(group.names().split(" "))), group.reason())));
    return page.toString();
  }

  private static String calls(BuiltIn function) {
    String name = function.names().get(0);
    return function.signatures().stream()
        .map(signature -> "`" + signature.describe(name) + "` → " + signature.resultName())
        .collect(Collectors.joining("<br>"));
  }

  private static String text(BuiltIn function) {
    StringBuilder text = new StringBuilder(function.description());
    if (function.names().size() > 1) {
      text.append(" It is also called " + asCode(function.names().stream().skip(1)) + ".");
    }
    if (!function.inHive()) {
      text.append(" Hive does not have it.");
    }
    function.differences().forEach(sentence -> text.append("<br>**Differs:** " + sentence));
    return text.toString();
  }

  private static String asCode(Stream<String> names) {
    return names.collect(Collectors.joining("`, `", "`", "`"));
  }

  private static String row(String left, String right) {
    return "| " + left.replace("|", "\\|") + " | " + right.replace("|", "\\|") + " |\n";
  }
}
