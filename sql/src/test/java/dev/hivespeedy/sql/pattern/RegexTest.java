package dev.hivespeedy.sql.pattern;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.WorkBudget;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RegexTest {
  private static final List<String> PIECES =
      List.of(
          ("a a b b . ( ( ) ) ) | | * + ? *? ++ {2} {0,2} ^ $ [ab] [^a] []a] [a[b]] [(|] (?: (?= (?!"
                  + " (?<= (?<! (?> (?<n> \\k<n> (?i) (?x) (?x: # \n \\1 \\b \\w \\Q(|\\E \\Q\\E \\( \\."
                  + " \\p{L} \\x61 \\cA (a|b) (a*)")
              .split(" "));

  /** The ticks and the shortcut for plain texts must change no result of the JDK's. */
  @Test
  void givesWhatTheJdkGives() {
    Random random = new Random(22);
    int compared = 0;
    while (compared < 5000) {
      String written = draw(random, PIECES, 1 + random.nextInt(7));
      Pattern expected;
      try {
        expected = Pattern.compile(written);
      } catch (PatternSyntaxException e) {
        continue;
      }
      compare(
          expected, draw(random, List.of("a", "a", "b", "A", ".", "(|", " "), random.nextInt(7)));
      compared++;
    }
  }

  private static void compare(Pattern expected, String text) {
    Regex regex = new Regex(expected.pattern());
    WorkBudget budget = new WorkBudget();
    Matcher match = expected.matcher(text);
    boolean found = match.find();
    int group = match.groupCount();

    assertThat(
            Arrays.asList(
                regex.isFoundIn(text, budget),
                regex.extract(text, group, budget),
                regex.split(text, 100, budget),
                regex.replace(text, "<$0>", budget, length -> {})))
        .as("%s in %s", expected, text)
        .containsExactly(
            found,
            found ? match.group(group) : "",
            List.of(expected.split(text, -1)),
            match.replaceAll("<$0>"));
  }

  @Test
  void likeGivesWhatItsRegularExpressionGives() {
    Random random = new Random(22);
    for (int i = 0; i < 5000; i++) {
      String like = draw(random, List.of("a", "b", "😀", "%", "%", "_"), random.nextInt(6));
      String text = draw(random, List.of("a", "a", "b", "😀", "\n"), random.nextInt(6));

      assertThat(new LikePattern(like).matches(text, new WorkBudget()))
          .as("%s LIKE %s", text, like)
          .isEqualTo(text.matches("(?s)" + like.replace("_", ".").replace("%", ".*")));
    }
  }

  static Stream<Arguments> runaways() {
    return Stream.of(
        Arguments.of("(.*a){20}b", "a".repeat(60)),
        Arguments.of("(a*|b*)".repeat(60) + "(?!)", ""),
        Arguments.of("(|)?".repeat(60) + "(?!)", ""),
        Arguments.of("((?:){999999999}){999999999}", ""),
        Arguments.of("(?<=\\G.{0,999999})b", "a".repeat(200_000)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("runaways")
  void endsASearchWhenTheBudgetIsUsedUp(String pattern, String text) {
    WorkBudget budget = new WorkBudget();
    budget.spend(budget.remaining() - 2_000_000);

    assertThatThrownBy(() -> new Regex(pattern).isFoundIn(text, budget))
        .isInstanceOf(EvaluationException.class)
        .hasMessageContaining("too many steps");
  }

  @ParameterizedTest
  @CsvSource({"10000, true", "1000000, repeats a group"})
  void theSizeOfTheStackChangesNeitherTheResultNorTheSteps(int length, String result)
      throws Exception {
    String onSmallStack = searchOnStack(256 << 10, "a".repeat(length));

    assertThat(onSmallStack)
        .startsWith(result)
        .isEqualTo(searchOnStack(256 << 20, "a".repeat(length)));
  }

  private static String searchOnStack(int bytes, String text) throws Exception {
    FutureTask<String> search =
        new FutureTask<>(
            () -> {
              WorkBudget budget = new WorkBudget();
              try {
                return new Regex("^(a|b)*$").isFoundIn(text, budget) + " " + budget.spent();
              } catch (EvaluationException e) {
                return e.reason() + " " + budget.spent();
              }
            });
    new Thread(null, search, "search", bytes).start();
    return search.get();
  }

  private static String draw(Random random, List<String> pieces, int count) {
    return random.ints(count, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
  }
}
