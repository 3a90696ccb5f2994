package dev.hivespeedy.sql;

/** A mistake in SQL text. Its message gives the cause and the remedy, but not the position. */
public final class SqlException extends RuntimeException {
  private final int offset;

  /** The mistake begins at index {@code offset} of the text. */
  public SqlException(int offset, String message) {
    super(message);
    this.offset = offset;
  }

  public int offset() {
    return offset;
  }
}
