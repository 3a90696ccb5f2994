package dev.hivespeedy.e2e.promises;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The names that each release has promised, one a line. A later release may add lines, and may ask
 * for less in a line such as {@code speedy cat requires [--file, --period]}.
 */
final class Promised {
  private static final String REQUIRES = " requires ";

  private Promised() {}

  /** While a release is being written, it lists today's names instead. */
  static void assertKept(String topic, Collection<String> today) throws IOException {
    Optional<Release> written = Release.beingWritten();
    if (written.isPresent()) {
      assertThat(today).isNotEmpty();
      FileUtils.writeLines(
          written.get().names(topic).toFile(), "UTF-8", new TreeSet<>(today), "\n");
      return;
    }
    for (Release release : Release.all()) {
      List<String> promised = Files.readAllLines(release.names(topic));
      assertThat(promised).isNotEmpty();
      assertThat(broken(promised, today))
          .as(
              "what %s promised of %s, and is no longer so; see docs/compatibility.md",
              release, topic)
          .isEmpty();
    }
  }

  static String requires(String subject, Collection<String> names) {
    return subject + REQUIRES + new TreeSet<>(names);
  }

  static List<String> broken(List<String> promised, Collection<String> today) {
    return promised.stream()
        .filter(line -> today.stream().noneMatch(now -> keeps(now, line)))
        .toList();
  }

  private static boolean keeps(String now, String promised) {
    if (!promised.contains(REQUIRES)) {
      return now.equals(promised);
    }
    return now.startsWith(StringUtils.substringBefore(promised, REQUIRES) + REQUIRES)
        && required(promised).containsAll(required(now));
  }

  private static List<String> required(String line) {
    return List.of(StringUtils.split(StringUtils.substringAfter(line, REQUIRES), "[], "));
  }
}
