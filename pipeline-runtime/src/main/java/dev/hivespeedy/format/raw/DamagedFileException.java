package dev.hivespeedy.format.raw;

/** Some of a raw file cannot be read, and nobody can tell how many records that part held. */
public final class DamagedFileException extends Exception {
  /** The message names the cause or the file's form, and quotes nothing from the file. */
  DamagedFileException(String message) {
    super(message);
  }
}
