package dev.hivespeedy.table;

import java.io.Serializable;

/**
 * One thing wrong with a table.
 *
 * @param path the field, as in {@code spec.table.columns[2].type}; empty for the file as a whole
 * @param message the cause and the remedy
 */
public record Problem(String path, String message) implements Serializable {
  @Override
  public String toString() {
    return path.isEmpty() ? message : path + ": " + message;
  }
}
