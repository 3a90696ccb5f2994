package dev.hivespeedy.e2e.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.cli.Speedy;
import dev.hivespeedy.e2e.servers.Project;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.ParameterException;

class ManualCommandsTest {
  private static final String ARGUMENTS = "(?m)(?:^|<\\(|^#  )\\s*(?:\\S*/)?speedy ([^)\n]+)";

  /** For the placeholders whose form the parser checks. */
  private static final Map<String, String> SAMPLES =
      Map.of("HOST:PORT", "127.0.0.1:8090", "N", "1");

  @Test
  void everyLineToTypeParses() {
    Stream<Shown> lines =
        Stream.concat(Page.all().flatMap(Page::commands), Page.examples().stream().map(Shown::in));

    assertThat(lines.flatMap(line -> line.find(ARGUMENTS)))
        .isNotEmpty()
        .allSatisfy(line -> assertThatCode(() -> parse(line)).doesNotThrowAnyException());
  }

  @Test
  void everyCommandAndOptionThatIsMentionedExists() {
    assertThat(Page.all().flatMap(Page::spans).flatMap(span -> span.find(ARGUMENTS)))
        .isNotEmpty()
        .allSatisfy(span -> assertThatCode(() -> parseMention(span)).doesNotThrowAnyException());
  }

  @Test
  void everyCommandIsDescribed() {
    Stream<Shown> spans = Page.named("docs/command-line.md").spans();

    assertThat(spans.flatMap(span -> span.find(ARGUMENTS)).map(span -> span.words().get(0)))
        .containsAll(speedy().getSubcommands().keySet());
  }

  @ParameterizedTest
  @ValueSource(strings = {"walk", "run --twice", "status -f TABLE [-o xml]"})
  void aWrongMentionIsNoticed(String arguments) {
    assertThatThrownBy(() -> parseMention(new Shown(Project.root(), arguments)))
        .isInstanceOf(ParameterException.class);
  }

  /** A sentence may leave out what is required, and a synopsis has brackets. */
  private static void parseMention(Shown span) {
    try {
      parse(span.with(span.text().replaceAll("\\[|](\\.\\.\\.)?", "")));
    } catch (MissingParameterException e) {
      if (!e.getCommandLine().getUnmatchedArguments().isEmpty()) {
        throw e;
      }
    }
  }

  private static void parse(Shown line) {
    speedy()
        .parseArgs(
            line.words().stream()
                .map(word -> SAMPLES.getOrDefault(word, word))
                .toArray(String[]::new));
  }

  private static CommandLine speedy() {
    return new CommandLine(Speedy.class).setCaseInsensitiveEnumValuesAllowed(true);
  }
}
