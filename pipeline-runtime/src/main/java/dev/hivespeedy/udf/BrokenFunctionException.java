package dev.hivespeedy.udf;

/**
 * A user's function cannot run in this process. No row is to blame, so the job fails and reads the
 * row again when the jars are mended. The message gives the remedy.
 */
public final class BrokenFunctionException extends RuntimeException {
  BrokenFunctionException(String message, Throwable cause) {
    super(message, cause);
  }
}
