package dev.hivespeedy.e2e.manual;

import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A piece of a page or of an example, which a failure names. */
record Shown(Path file, String text) {
  private static final Pattern WORD = Pattern.compile("('[^']*'|\"[^\"]*\"|\\S)+");

  static Shown in(Path file) {
    try {
      return new Shown(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The first group of each match. */
  Stream<Shown> find(String regex) {
    return Pattern.compile(regex).matcher(text).results().map(match -> with(match.group(1)));
  }

  Shown with(String other) {
    return new Shown(file, other);
  }

  /** As a shell splits it, up to a pipe, a redirection or a comment. */
  List<String> words() {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .takeWhile(word -> !word.matches("[|>#&].*"))
        .map(word -> word.replaceAll("['\"]", ""))
        .toList();
  }

  @Override
  public String toString() {
    return Project.root().relativize(file) + ": " + text;
  }
}
