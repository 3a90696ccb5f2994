package dev.hivespeedy.e2e.expressions;

import java.util.List;

/** The listed differences in the functions of text, patterns, URLs, JSON and hashes. */
final class TextTolerances {
  static final List<Tolerance> ALL = List.of();

  private TextTolerances() {}
}
