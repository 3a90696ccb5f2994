package dev.hivespeedy.ingest;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.LogEntry;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Upload;
import java.util.List;

/** What readers and writers tell the recorder. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
sealed interface Signal {
  BuildId build();

  /** Goes into the log as it is. */
  record Entry(BuildId build, LogEntry entry) implements Signal {}

  /**
   * A staged file's upload has all its parts. It must stay open until the checkpoint completes,
   * since a failover before that would go on writing to it.
   */
  record Rolled(BuildId build, LogEntry.FileStaged file, Upload upload, List<Part> parts)
      implements Signal {}

  /** Records of the build were lost. */
  record Doubt(BuildId build, String reason) implements Signal {}
}
