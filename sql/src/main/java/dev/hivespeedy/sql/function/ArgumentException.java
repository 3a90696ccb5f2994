package dev.hivespeedy.sql.function;

/** A call's arguments do not suit its function. The message gives the cause and the remedy. */
public final class ArgumentException extends RuntimeException {
  /** The index that blames the call, and none of its arguments. */
  public static final int WHOLE_CALL = -1;

  private final int index;

  public ArgumentException(int index, String message) {
    super(message);
    this.index = index;
  }

  /** The argument that is at fault, counted from 0. */
  public int index() {
    return index;
  }
}
