package dev.hivespeedy.pipeline.staged;

import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.ledger.model.StoredJson;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A record that could not be stored, as {@code speedy rejects} prints it.
 *
 * @param source the raw file
 * @param recordNumber the record's place among those of the raw file, from 1. A reject of 0.1.0 has
 *     none
 * @param line where in the raw file's text it is malformed, as is {@code column}
 * @param hidden null unless the rejected text may hold more than one record
 * @param record its text up to 1 MiB, with U+FFFD for any bytes that are not UTF-8
 */
public record Reject(
    String source,
    String reason,
    @Nullable Long recordNumber,
    @Nullable Long line,
    @Nullable Long column,
    @Nullable HiddenRecords hidden,
    @Nullable String record) {

  public static Reject of(String source, long recordNumber, Rejection why) {
    Rejection.Position position = why.position();
    return new Reject(
        source,
        why.reason(),
        recordNumber,
        position == null ? null : position.line(),
        position == null ? null : position.column(),
        why.hidden().equals(HiddenRecords.NONE) ? null : why.hidden(),
        null);
  }

  public static Reject parse(String line) throws IOException {
    return StoredJson.MAPPER.readValue(line, Reject.class);
  }

  /** Returns one line of JSON, without a line feed. */
  public byte[] toJson() {
    return StoredJson.bytes(this);
  }
}
