package dev.hivespeedy.ingest.message;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Upload;
import java.util.List;

/** A message from the Read or the Stage step to the Log step. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
public sealed interface LogMessage {
  BuildId build();

  /** An entry that goes into the build's log unchanged. */
  record Entry(BuildId build, LogEntry entry) implements LogMessage {}

  /**
   * A staged file is finished, and all parts of its upload are sent. The Log step completes the
   * upload after the next checkpoint, because a failover before then would go on writing to it.
   */
  record Rolled(BuildId build, LogEntry.FileStaged file, Upload upload, List<Part> parts)
      implements LogMessage {}

  /** Records of the build may have been lost, so the build must be dropped and begun again. */
  record BuildInvalidated(BuildId build, String reason) implements LogMessage {}
}
