package dev.hivespeedy.pipeline.staged;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.ledger.model.StoredJson;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A record, or one of its rows, that could not be stored. It holds none of the record's values.
 *
 * @param source the raw file
 * @param recordNumber the record's place among those of the raw file, from 1. A reject of 0.1.0 has
 *     none
 * @param line where in the raw file's text it is malformed, as is {@code column}
 * @param hidden null unless the rejected text may hold more than one record
 * @param record null, except in a reject that 0.1.0 stored, which has up to 1 MiB of the text
 */
@JsonPropertyOrder({"source", "recordNumber", "reason"})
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
