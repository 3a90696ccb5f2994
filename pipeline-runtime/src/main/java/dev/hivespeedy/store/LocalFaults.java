package dev.hivespeedy.store;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Explains file system exceptions, many of which have only a path as their message. */
final class LocalFaults {
  private LocalFaults() {}

  static StoreException failure(String verb, String description, IOException fault) {
    String message = "Cannot %s %s: %s".formatted(verb, description, explain(fault));
    return fault instanceof AccessDeniedException
        ? new StoreException.Refused(message, fault)
        : new StoreException(message, fault);
  }

  private static String explain(IOException fault) {
    if (fault instanceof AccessDeniedException denied) {
      return "access to %s was denied. Check its owner and mode.".formatted(denied.getFile());
    }
    if (fault instanceof NotDirectoryException blocked) {
      return "%s is not a folder. Move it, or correct the location.".formatted(blocked.getFile());
    }
    if (fault instanceof NoSuchFileException missing) {
      return "%s is missing or cannot be created. Check the location.".formatted(missing.getFile());
    }
    if (fault instanceof AtomicMoveNotSupportedException) {
      return "it is on another file system than its location. Keep the whole location on one.";
    }
    if (fault instanceof ClosedByInterruptException) {
      return "interrupted.";
    }
    return fault.getMessage() + ".";
  }
}
