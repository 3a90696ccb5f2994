package dev.hivespeedy.ingest.notifications;

import dev.hivespeedy.store.Parallel;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.kinesis.model.ExpiredIteratorException;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.ResourceInUseException;
import software.amazon.awssdk.services.kinesis.model.Shard;

/**
 * Reads all shards of a stream side by side. Notifications may repeat and come in any order. So the
 * position in a shard is only a time, and after a reshard a child shard is read without waiting for
 * its parent.
 */
final class Shards {
  /** Kinesis refuses a time that is ahead of its own clock. */
  static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  private static final Duration LIST_INTERVAL = Duration.ofSeconds(30);

  /** A stream that is made anew has the same shard ids, and other sequence numbers. */
  private record Identity(String shardId, String firstSequenceNumber) {}

  private final KinesisStream stream;
  private final Consumer<byte[]> messages;
  private Map<Identity, Position> positions = Map.of();
  private Instant listedAt;
  private Instant listDue = Instant.MIN;

  /** {@code messages} is called by several threads at once. */
  Shards(KinesisStream stream, Instant from, Consumer<byte[]> messages) {
    this.stream = stream;
    this.listedAt = from;
    this.messages = messages;
  }

  /**
   * Reads each shard once, and returns one of the faults, if there were any. A fault in one shard
   * does not stop the others from being read.
   */
  Optional<StreamException> poll(Instant now) {
    try {
      if (!now.isBefore(listDue)) {
        list(now);
      }
    } catch (StreamException e) {
      // A stream that is being resharded may not be listed, but can be read.
      if (!(e.getCause() instanceof ResourceInUseException)) {
        return Optional.of(e);
      }
    }
    List<Position> open = positions.values().stream().filter(shard -> !shard.ended).toList();
    Optional<StreamException> fault =
        Parallel.SHARED.map(open, shard -> shard.poll(now)).stream()
            .flatMap(Optional::stream)
            .findFirst();
    // A shard ends in a reshard, and a fault may mean that the stream was made anew.
    if (fault.isPresent()
        || open.isEmpty()
        || open.stream().anyMatch(shard -> shard.iterator == null)) {
      listDue = Instant.MIN;
    }
    return fault;
  }

  private void list(Instant now) {
    Map<Identity, Position> listed = new HashMap<>();
    for (Shard shard : stream.shards()) {
      var id = new Identity(shard.shardId(), shard.sequenceNumberRange().startingSequenceNumber());
      var unread = new Position(shard.shardId(), listedAt.minus(CLOCK_SKEW));
      listed.put(id, positions.getOrDefault(id, unread));
    }
    positions = listed;
    listedAt = now;
    listDue = now.plus(LIST_INTERVAL);
  }

  private final class Position {
    private final String shardId;

    /** The time at which reading resumes if the iterator is lost. */
    private Instant readUpTo;

    private @Nullable String iterator;
    private boolean ended;

    Position(String shardId, Instant from) {
      this.shardId = shardId;
      this.readUpTo = from;
    }

    Optional<StreamException> poll(Instant now) {
      try {
        if (iterator == null) {
          iterator = stream.open(shardId, readUpTo);
        }
        take(stream.read(iterator), now);
        return Optional.empty();
      } catch (StreamException e) {
        if (e.kind() != StreamException.Kind.THROTTLED) {
          iterator = null;
        }
        return e.getCause() instanceof ExpiredIteratorException ? Optional.empty() : Optional.of(e);
      }
    }

    private void take(GetRecordsResponse page, Instant now) {
      for (var record : page.records()) {
        Aggregates.unpack(record.data().asByteArrayUnsafe()).forEach(messages);
        readUpTo = ObjectUtils.max(readUpTo, record.approximateArrivalTimestamp());
      }
      // Only this shows that the shard is read to its end. An empty page may also be a gap between
      // records.
      if (Objects.equals(page.millisBehindLatest(), 0L)) {
        readUpTo = ObjectUtils.max(readUpTo, now.minus(CLOCK_SKEW));
      }
      iterator = page.nextShardIterator();
      ended = iterator == null;
    }
  }
}
