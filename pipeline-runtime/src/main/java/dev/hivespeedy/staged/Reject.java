package dev.hivespeedy.staged;

import dev.hivespeedy.ledger.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * A record that could not be stored, as {@code speedy rejects} prints it.
 *
 * @param source the raw file
 * @param record its text, with U+FFFD for any bytes that are not UTF-8
 */
public record Reject(String source, String reason, String record) {

  public static Reject of(String source, String reason, byte[] bytes, int offset, int length) {
    return new Reject(source, reason, new String(bytes, offset, length, StandardCharsets.UTF_8));
  }

  public static Reject parse(String line) throws IOException {
    return Json.MAPPER.readValue(line, Reject.class);
  }

  /** With no line feed. */
  public byte[] toJson() {
    return Json.bytes(this);
  }
}
