package dev.hivespeedy.e2e.expressions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.engines.HiveEvaluator;
import dev.hivespeedy.e2e.expressions.Generator.Operand;
import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.function.BuiltIn;
import dev.hivespeedy.sql.function.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Compares the types and values of generated expressions with Hive 4.1's.
 *
 * <p>{@code -Dspeedy.seed=N} makes other expressions, and {@code -Dspeedy.subjects=lower,cast} only
 * those of some functions and operators. {@code -Dspeedy.expressions=FILE} shows both answers for
 * each line of a file. All differences go to {@code target/expression-differences.txt}.
 */
@Tag("readers")
class ExpressionsTest {
  private static final long SEED = Long.getLong("speedy.seed", 1);
  private static final List<String> SUBJECTS =
      List.of(StringUtils.split(System.getProperty("speedy.subjects", ""), ','));
  private static final List<Tolerance> TOLERANCES =
      Stream.of(OperatorTolerances.ALL, TextTolerances.ALL, TimeTolerances.ALL)
          .flatMap(List::stream)
          .toList();

  private final Map<String, List<Difference>> unlisted = new TreeMap<>();

  /** The subjects for which both sides gave the same value, other than NULL. */
  private final Set<String> confirmed = new HashSet<>();

  private int compared;
  private int tolerated;

  @Test
  void eachDifferenceFromHiveIsListed() throws IOException {
    var generator = new Generator(SEED);
    try (HiveEvaluator hive = startHive()) {
      List<Operand> agreed = compare(hive, generator.flat());
      Collections.shuffle(agreed, new Random(SEED));
      compare(hive, generator.around(agreed.stream().limit(2000).toList(), 0.5));
    }
    System.out.printf(
        "Seed %d: %d expressions on %d rows, %d with listed differences%n",
        SEED, compared, SampleTable.ROWS, tolerated);
    Files.writeString(Project.output().resolve("expression-differences.txt"), report(1000));

    assertThat(report(3)).as("the differences for seed %d", SEED).isEmpty();
    assertThat(Generator.subjectsOfHive().filter(ExpressionsTest::isChosen))
        .allMatch(confirmed::contains, "was compared");
    assertThat(compared).isGreaterThan(SUBJECTS.isEmpty() ? 10_000 : 0);
  }

  @ParameterizedTest
  @CsvSource({"America/Los_Angeles, tr, TR", "Pacific/Kiritimati, ar, EG"})
  void noAnswerDependsOnTheJvm(String zone, String language, String country, @TempDir Path folder)
      throws Exception {
    List<String> expressions = new Generator(SEED).flat().stream().map(Trial::sql).toList();
    Path answers = folder.resolve("answers");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=" + zone,
                "-Duser.language=" + language,
                "-Duser.country=" + country,
                "--class-path=" + System.getProperty("java.class.path"),
                "-Dspeedy.root=" + Project.root(),
                SampleTable.class.getName(),
                Files.write(folder.resolve("expressions"), expressions).toString(),
                answers.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);

    assertThat(jvm.waitFor()).as(output).isZero();
    List<String> lines = Files.readAllLines(answers);
    for (int i = 0; i < expressions.size(); i++) {
      assertThat(lines.get(i))
          .as(expressions.get(i))
          .isEqualTo(SampleTable.answer(expressions.get(i)).line());
    }
  }

  @Test
  void theManualListsEachTolerance() throws IOException {
    String manual =
        StringUtils.normalizeSpace(Files.readString(Project.root().resolve("docs/expressions.md")));
    String section = StringUtils.substringAfter(manual, "## Differences from Hive");

    assertThat(TOLERANCES)
        .filteredOn(tolerance -> !section.contains(tolerance.words()))
        .allSatisfy(
            tolerance ->
                assertThat(tolerance.subjects())
                    .as(tolerance.words())
                    .isNotEmpty()
                    .allMatch(name -> saysOf(Library.find(name), tolerance.words())));
  }

  private static boolean saysOf(@Nullable BuiltIn function, String words) {
    return function != null && function.differences().stream().anyMatch(s -> s.contains(words));
  }

  @Test
  @EnabledIfSystemProperty(named = "speedy.expressions", matches = ".+")
  void theExpressionsOfAFileAgree() throws IOException {
    List<String> lines = Files.readAllLines(Path.of(System.getProperty("speedy.expressions")));
    try (HiveEvaluator hive = startHive()) {
      List<List<Object>> answers = hive.evaluate(lines);
      List<String> different = new ArrayList<>();
      for (int i = 0; i < lines.size(); i++) {
        Answer ours = SampleTable.answer(lines.get(i));
        Answer theirs = Answer.ofHive(answers.get(i));
        System.out.printf(
            "%s%n  Hive's %s%n  ours   %s%n", lines.get(i), theirs.brief(), ours.brief());
        if (!ours.line().equals(theirs.line())) {
          different.add(lines.get(i));
        }
      }
      assertThat(different).isEmpty();
    }
  }

  private static HiveEvaluator startHive() {
    var hive = new HiveEvaluator(SampleTable.ZONE);
    SampleTable.COLUMNS.forEach(c -> hive.addColumn(c.name(), c.type().toString(), c.cells()));
    return hive;
  }

  private static boolean isChosen(String subject) {
    return SUBJECTS.isEmpty() || SUBJECTS.contains(subject);
  }

  /** Notes the differences, and gives the expressions that have none and fail in no row. */
  private List<Operand> compare(HiveEvaluator hive, List<Trial> all) {
    List<Trial> trials = all.stream().filter(trial -> isChosen(trial.subject())).toList();
    List<List<Object>> answers = hive.evaluate(trials.stream().map(Trial::sql).toList());
    List<Operand> agreed = new ArrayList<>();
    for (int i = 0; i < trials.size(); i++) {
      Trial trial = trials.get(i);
      Answer ours = SampleTable.answer(trial.sql());
      Answer theirs = Answer.ofHive(answers.get(i));
      assertThat(ours.values())
          .as(trial.sql())
          .noneMatch(
              value -> value instanceof Exception && !(value instanceof EvaluationException));
      if (theirs.values().stream().allMatch(Exception.class::isInstance)) {
        continue;
      }
      note(trial, ours, theirs);
      if (ours.line().equals(theirs.line()) && ours.line().length() < 5000) {
        agreed.add(new Operand("(" + trial.sql() + ")", ours.type()));
      }
    }
    return agreed;
  }

  private void note(Trial trial, Answer ours, Answer theirs) {
    List<Difference> differences = Difference.between(trial, ours, theirs);
    Optional<Difference> first =
        differences.stream()
            .filter(each -> TOLERANCES.stream().noneMatch(tolerance -> tolerance.covers(each)))
            .findFirst();
    first.ifPresent(
        each -> unlisted.computeIfAbsent(trial.subject(), key -> new ArrayList<>()).add(each));
    compared++;
    tolerated += first.isEmpty() && !differences.isEmpty() ? 1 : 0;
    for (int row = 0; row < ours.values().size(); row++) {
      Object value = ours.values().get(row);
      if (value != null && Answer.show(value).equals(Answer.show(theirs.values().get(row)))) {
        confirmed.add(trial.subject());
      }
    }
  }

  /** Lists the shortest expressions of each subject. */
  private String report(int most) {
    var text = new StringBuilder();
    unlisted.forEach(
        (subject, differences) -> {
          text.append("== %s: %d%n".formatted(subject, differences.size()));
          differences.stream()
              .sorted(Comparator.comparingInt(difference -> difference.trial().sql().length()))
              .limit(most)
              .forEach(difference -> text.append(difference).append('\n'));
        });
    return text.toString();
  }
}
