package dev.hivespeedy.ingest.message;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Upload;
import java.util.List;

/** What readers and writers tell the recorder. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
public sealed interface LogMessage {
  BuildId build();

  /** Goes into the log as it is. */
  record Entry(BuildId build, LogEntry entry) implements LogMessage {}

  /**
   * A staged file's upload has all its parts. It must stay open until the checkpoint completes,
   * since a failover before that would go on writing to it.
   */
  record Rolled(BuildId build, LogEntry.FileStaged file, Upload upload, List<Part> parts)
      implements LogMessage {}

  /** Records of the build were lost. */
  record Doubt(BuildId build, String reason) implements LogMessage {}
}
