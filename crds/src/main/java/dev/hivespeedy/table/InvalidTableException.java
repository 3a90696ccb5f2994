package dev.hivespeedy.table;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Thrown when a table cannot be used. The message lists every problem, one on each line. */
public final class InvalidTableException extends RuntimeException {
  private final List<Problem> problems;

  public InvalidTableException(List<Problem> problems) {
    super(problems.stream().map(Problem::toString).collect(joining("\n")));
    this.problems = List.copyOf(problems);
  }

  public InvalidTableException(String path, String message) {
    this(List.of(new Problem(path, message)));
  }

  public List<Problem> problems() {
    return problems;
  }
}
