package dev.hivespeedy.flink;

import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The table, with the settings that need no restart kept current from its file. One thread. */
public final class LiveTable implements Supplier<Table> {
  private static final Duration POLL = Duration.ofSeconds(1);

  private final ResourceEdits edits;
  private final InstantSource clock;
  private @Nullable Table table;
  private Instant due = Instant.MIN;

  public LiveTable(ResourceFile resource, InstantSource clock) {
    this.edits = ResourceEdits.of(resource);
    this.clock = clock;
  }

  @Override
  public Table get() {
    Instant now = clock.instant();
    if (table == null || !now.isBefore(due)) {
      due = now.plus(POLL);
      table = edits.read();
    }
    return table;
  }
}
