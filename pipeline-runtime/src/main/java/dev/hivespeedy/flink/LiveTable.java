package dev.hivespeedy.flink;

import dev.hivespeedy.table.LiveSetting;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Supplies the table with its current {@link LiveSetting}s. It reads the resource's file at most
 * once a second. It is not thread-safe.
 */
public final class LiveTable implements Supplier<Table> {
  private static final Duration POLL = Duration.ofSeconds(1);

  private final ResourceEdits edits;
  private final InstantSource clock;
  private @Nullable Table table;
  private Instant nextReadAt = Instant.MIN;

  public LiveTable(SettledResource resource, InstantSource clock) {
    this.edits = ResourceEdits.of(resource);
    this.clock = clock;
  }

  @Override
  public Table get() {
    Instant now = clock.instant();
    if (table == null || !now.isBefore(nextReadAt)) {
      nextReadAt = now.plus(POLL);
      table = edits.read();
    }
    return table;
  }
}
