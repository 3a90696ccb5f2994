package dev.hivespeedy.job;

import dev.hivespeedy.format.HiveTypes;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.Tables;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The file that holds a {@code HiveSpeedyTable}, as it was when a job began. The text travels with
 * the job, so that a bad edit of the file cannot keep a task from restarting.
 */
public record Resource(String path, String text) implements Serializable {

  public static Resource read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    // Only a UTF-16 byte-order mark starts with such a byte.
    boolean utf16 = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
    return new Resource(
        file.toAbsolutePath().toString(),
        new String(bytes, utf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8));
  }

  /** Checks the text; an {@code InvalidTableException} lists all that is wrong with it. */
  public Table table() {
    Path folder = Objects.requireNonNull(Path.of(path).getParent());
    return Tables.parse(text, folder, HiveTypes::problemWith);
  }
}
