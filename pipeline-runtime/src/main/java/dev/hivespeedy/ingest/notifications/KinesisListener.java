package dev.hivespeedy.ingest.notifications;

import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.streaming.api.functions.source.SourceFunction;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.connectors.kinesis.FlinkKinesisConsumer;
import org.apache.flink.streaming.connectors.kinesis.config.ConsumerConfigConstants;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs Flink's Kinesis consumer on a thread beside the planner. As a source of the job it would
 * fail the job whenever the stream did, and a day must commit without its notifications.
 */
@SuppressWarnings("deprecation") // The consumer that follows reshards and unpacks KPL records.
final class KinesisListener implements SourceFunction.SourceContext<byte[]> {
  private static final Logger LOG = LoggerFactory.getLogger(KinesisListener.class);
  private static final Duration RETRY = Duration.ofSeconds(10);
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  /** A shard allows five calls a second to all its readers together. */
  private static final Duration POLL = Duration.ofSeconds(1);

  private final Table.Kinesis stream;
  private final RuntimeContext context;
  private final Consumer<byte[]> messages;
  private final Thread thread = new Thread(this::listen, "speedy-notifications");
  private final Object shardLock = new Object();
  private volatile Instant lastArrival;
  private volatile @Nullable FlinkKinesisConsumer<byte[]> consumer;
  private volatile boolean closed;

  private KinesisListener(
      Table.Kinesis stream, Instant from, RuntimeContext context, Consumer<byte[]> messages) {
    this.stream = stream;
    this.lastArrival = from;
    this.context = context;
    this.messages = messages;
  }

  static KinesisListener start(
      Table.Kinesis stream, Instant from, RuntimeContext context, Consumer<byte[]> messages) {
    var listener = new KinesisListener(stream, from, context, messages);
    listener.thread.setDaemon(true);
    listener.thread.start();
    return listener;
  }

  private void listen() {
    try {
      while (!closed) {
        consume();
        Thread.sleep(RETRY.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void consume() throws InterruptedException {
    var attempt = new FlinkKinesisConsumer<>(stream.stream(), new Bytes(), settings());
    attempt.setRuntimeContext(context);
    consumer = attempt;
    try {
      if (!closed) {
        attempt.run(this);
      }
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception e) {
      if (!closed) {
        LOG.warn(
            "Cannot read the Kinesis stream {}, so only sweeps find raw files: {}",
            stream.stream(),
            e.toString());
      }
    } finally {
      attempt.cancel();
    }
  }

  private Properties settings() {
    var settings = new Properties();
    settings.setProperty(ConsumerConfigConstants.AWS_REGION, stream.region());
    if (stream.endpoint() != null) {
      settings.setProperty(ConsumerConfigConstants.AWS_ENDPOINT, stream.endpoint().toString());
    }
    settings.setProperty(ConsumerConfigConstants.STREAM_INITIAL_POSITION, "AT_TIMESTAMP");
    settings.setProperty(
        ConsumerConfigConstants.STREAM_INITIAL_TIMESTAMP,
        Long.toString(lastArrival.minus(CLOCK_SKEW).getEpochSecond()));
    settings.setProperty(
        ConsumerConfigConstants.SHARD_GETRECORDS_INTERVAL_MILLIS, Long.toString(POLL.toMillis()));
    return settings;
  }

  @Override
  public void collectWithTimestamp(byte[] message, long arrival) {
    lastArrival = Instant.ofEpochMilli(arrival);
    collect(message);
  }

  @Override
  public void collect(byte[] message) {
    messages.accept(message);
  }

  @Override
  public Object getCheckpointLock() {
    return shardLock;
  }

  @Override
  public void emitWatermark(Watermark mark) {}

  @Override
  public void markAsTemporarilyIdle() {}

  @Override
  public void close() {
    closed = true;
    FlinkKinesisConsumer<byte[]> running = consumer;
    if (running != null) {
      running.cancel();
    }
    thread.interrupt();
  }

  private static final class Bytes extends AbstractDeserializationSchema<byte[]> {
    private static final long serialVersionUID = 1L;

    @Override
    public byte[] deserialize(byte[] message) {
      return message;
    }
  }
}
