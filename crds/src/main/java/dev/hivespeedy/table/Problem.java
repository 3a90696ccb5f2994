package dev.hivespeedy.table;

import java.io.Serializable;

/**
 * One thing wrong with a table.
 *
 * @param path the field, as in {@code spec.table.columns[2].type}; empty for the file as a whole
 * @param message the cause and the remedy
 */
public record Problem(String path, String message) implements Serializable {
  /** The path of the field {@code key} in the section at {@code parent}. */
  static String pathOf(String parent, String key) {
    return (parent.isEmpty() ? "" : parent + ".") + MessageText.oneLine(key);
  }

  @Override
  public String toString() {
    return path.isEmpty() ? message : path + ": " + message;
  }
}
