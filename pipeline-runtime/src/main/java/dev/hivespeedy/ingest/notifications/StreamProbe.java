package dev.hivespeedy.ingest.notifications;

import dev.hivespeedy.table.Table;
import java.time.Instant;

/**
 * Makes the listener's calls one by one, so that {@code speedy preflight} can check each
 * permission. Each may fail with a {@link StreamException}.
 */
public final class StreamProbe implements AutoCloseable {
  private final KinesisStream stream;
  private final Instant now;

  /**
   * The shard that the listing gave. If the listing failed, this usual id still shows whether the
   * next call is allowed.
   */
  private String shard = "shardId-000000000000";

  private String iterator = "";

  public StreamProbe(Table.Kinesis stream, Instant now) {
    this.stream = KinesisStream.of(stream);
    this.now = now;
  }

  public void listShards() {
    stream.shards().forEach(each -> shard = each.shardId());
  }

  public void getShardIterator() {
    iterator = stream.open(shard, now.minus(Shards.CLOCK_SKEW));
  }

  /** Call this only after {@link #getShardIterator} has succeeded. */
  public void getRecords() {
    stream.read(iterator);
  }

  @Override
  public void close() {
    stream.close();
  }
}
