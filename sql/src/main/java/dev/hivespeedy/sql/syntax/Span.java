package dev.hivespeedy.sql.syntax;

/** A stretch of SQL text, from the index {@code start} up to {@code end}, which is left out. */
public record Span(int start, int end) {
  public Span to(Span last) {
    return new Span(start, last.end);
  }

  public String in(String text) {
    return text.substring(start, end);
  }
}
