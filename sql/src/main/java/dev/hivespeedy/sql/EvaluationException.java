package dev.hivespeedy.sql;

/** An expression has no value for a row. It has no stack trace, which makes it cheap to throw. */
public final class EvaluationException extends RuntimeException {
  private final String reason;

  /** The reason never quotes a value: rejects are grouped by it, and shown to anyone. */
  public EvaluationException(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
