package dev.hivespeedy.ingest.notifications;

import dev.hivespeedy.table.Table;
import java.time.Instant;

/** Makes the listener's calls one by one. Each may fail with a {@link StreamException}. */
public final class StreamProbe implements AutoCloseable {
  private final KinesisStream stream;
  private final Instant now;

  /** What the last call gave to the next. A made-up one still shows whether that is allowed. */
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

  /** After {@link #getShardIterator} has worked. */
  public void getRecords() {
    stream.read(iterator);
  }

  @Override
  public void close() {
    stream.close();
  }
}
