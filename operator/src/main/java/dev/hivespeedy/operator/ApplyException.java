package dev.hivespeedy.operator;

import dev.hivespeedy.operator.desired.Child;
import org.jspecify.annotations.Nullable;

/** A child could not be written. The message is meant for the table's status. */
final class ApplyException extends Exception {
  private static final long serialVersionUID = 1L;

  ApplyException(Child child, String why, @Nullable Throwable cause) {
    super("Cannot apply " + child + ": " + why, cause);
  }
}
