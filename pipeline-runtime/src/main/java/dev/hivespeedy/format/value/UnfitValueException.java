package dev.hivespeedy.format.value;

/** A value cannot be stored faithfully, so its record is a reject. Cheap: it has no stack trace. */
public final class UnfitValueException extends Exception {
  private static final long serialVersionUID = 1;

  private final String reason;

  /** The reason never quotes the value: rejects are grouped by it, and shown to anyone. */
  public UnfitValueException(String reason) {
    super(reason, null, false, false);
    this.reason = reason;
  }

  public static UnfitValueException invalidUtf8() {
    return new UnfitValueException("invalid UTF-8");
  }

  public UnfitValueException inColumn(String name) {
    return new UnfitValueException("column " + name + ": " + reason);
  }

  public UnfitValueException inEventTime() {
    return new UnfitValueException("eventTime: " + reason);
  }

  public String reason() {
    return reason;
  }
}
