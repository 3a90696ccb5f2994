package dev.hivespeedy.job;

import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The table, with the settings that need no restart kept current from its file. One thread. */
public final class LiveTable implements Supplier<Table> {
  private static final Logger LOG = LoggerFactory.getLogger(LiveTable.class);
  private static final Duration POLL = Duration.ofSeconds(1);

  private final InstantSource clock;
  private Resource seen;
  private Table table;
  private Instant due = Instant.MIN;

  public LiveTable(Resource resource, InstantSource clock) {
    this.clock = clock;
    this.seen = resource;
    this.table = resource.table();
  }

  @Override
  public Table get() {
    Instant now = clock.instant();
    if (!now.isBefore(due)) {
      due = now.plus(POLL);
      reread();
    }
    return table;
  }

  private void reread() {
    try {
      Resource current = Resource.read(Path.of(seen.path()));
      if (!current.equals(seen)) {
        seen = current;
        table = withSettingsOf(current.table());
      }
    } catch (InvalidTableException e) {
      LOG.warn("{} is not valid, so the earlier settings stay: {}", seen.path(), e.getMessage());
    } catch (IOException e) {
      // An editor or the kubelet is replacing the file.
      LOG.debug("Cannot read {}", seen.path(), e);
    }
  }

  private Table withSettingsOf(Table edited) {
    return new Table(
        table.pipeline(),
        table.source(),
        table.location(),
        table.encoding(),
        table.targetFileBytes(),
        table.partitioning(),
        table.startFrom(),
        edited.lateFiles(),
        edited.badData(),
        edited.rebuilds(),
        edited.latencyObjective(),
        table.staging(),
        table.s3(),
        table.flink());
  }
}
