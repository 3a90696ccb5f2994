package dev.hivespeedy.e2e.expressions;

import java.util.List;

/** The listed differences in the operators, casts and conditions. */
final class OperatorTolerances {
  static final List<Tolerance> ALL = List.of();

  private OperatorTolerances() {}
}
