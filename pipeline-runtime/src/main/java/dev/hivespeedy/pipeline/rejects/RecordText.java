package dev.hivespeedy.pipeline.rejects;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.pipeline.staged.Reject;
import dev.hivespeedy.store.StoreException;

/** The record of a reject, or why it cannot be shown. */
public sealed interface RecordText {
  /** The text up to 1 MiB, with U+FFFD for any bytes that are not UTF-8. */
  record Found(String text) implements RecordText {}

  record Missing(String note) implements RecordText {}

  /** The caller may not read the raw file. */
  record Refused(StoreException.Refused refusal) implements RecordText {}

  /** Returns the line that {@code speedy rejects} prints, without a line feed. */
  default String lineOf(Reject reject) {
    ObjectNode line = StoredJson.MAPPER.valueToTree(reject);
    if (this instanceof Found found) {
      line.put("record", found.text());
    } else if (this instanceof Missing missing) {
      line.putNull("record").put("note", missing.note());
    } else if (this instanceof Refused refused) {
      line.putNull("record").put("note", refused.refusal().getMessage());
    }
    return line.toString();
  }
}
