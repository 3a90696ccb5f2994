package dev.hivespeedy.e2e.expressions;

import java.util.List;

/** The listed differences in the functions of times, numbers, arrays, maps and structs. */
final class TimeTolerances {
  static final List<Tolerance> ALL = List.of();

  private TimeTolerances() {}
}
