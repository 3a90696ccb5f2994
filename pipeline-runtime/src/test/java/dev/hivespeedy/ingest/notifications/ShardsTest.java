package dev.hivespeedy.ingest.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.ExpiredIteratorException;
import software.amazon.awssdk.services.kinesis.model.GetRecordsRequest;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.GetShardIteratorRequest;
import software.amazon.awssdk.services.kinesis.model.GetShardIteratorResponse;
import software.amazon.awssdk.services.kinesis.model.KinesisException;
import software.amazon.awssdk.services.kinesis.model.ListShardsRequest;
import software.amazon.awssdk.services.kinesis.model.ListShardsResponse;
import software.amazon.awssdk.services.kinesis.model.ResourceInUseException;
import software.amazon.awssdk.services.kinesis.model.Shard;

/** Replies that AWS documents and the local Kinesis server never gives. */
class ShardsTest {
  private static final String ARN = "arn:aws:kinesis:us-east-1:111122223333:stream/theirs";
  private static final Instant START = Instant.parse("2021-05-29T10:00:00Z");

  private final Canned aws = new Canned();
  private final Queue<String> messages = new ConcurrentLinkedQueue<>();
  private final Shards shards =
      new Shards(new KinesisStream(ARN, aws), START, data -> messages.add(new String(data, UTF_8)));

  @Test
  void everyPageOfShardsIsRead() {
    aws.add("a", "1", () -> page(0, "first".getBytes(UTF_8)));
    aws.add("b", "2", () -> page(0, "second".getBytes(UTF_8)));

    assertThat(shards.poll(START)).isEmpty();
    assertThat(messages).containsExactlyInAnyOrder("first", "second");
  }

  @Test
  void aLostIteratorIsReplacedWhereReadingStopped() {
    Supplier<GetRecordsResponse> expired = failing(ExpiredIteratorException.builder().build());
    Instant later = START.plusSeconds(3600);
    for (long millisBehind : List.of(5000L, 0L)) {
      aws.add("a", "1", () -> page(millisBehind));
      shards.poll(later);
      aws.replies.put("a", expired);
      assertThat(shards.poll(later)).isEmpty();
    }
    shards.poll(later);

    // The empty page that was still behind has not moved the position.
    assertThat(aws.opened)
        .containsExactly(START.minusSeconds(60), START.minusSeconds(60), later.minusSeconds(60));
  }

  @Test
  void aClosedShardIsLeftUntilAnotherStreamHasItsId() {
    aws.add(
        "a", "1", () -> page(0, "old".getBytes(UTF_8)).copy(end -> end.nextShardIterator(null)));
    shards.poll(START);
    shards.poll(START);
    aws.add("a", "2", () -> page(0, "new".getBytes(UTF_8)));
    shards.poll(START);

    assertThat(messages).containsExactly("old", "new");
  }

  @Test
  void shardsAreReadWhileTheStreamIsResharded() {
    aws.add("a", "1", () -> page(0, "one".getBytes(UTF_8)));
    shards.poll(START);
    aws.listingFault = ResourceInUseException.builder().build();

    assertThat(shards.poll(START)).isEmpty();
    assertThat(messages).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "ProvisionedThroughputExceededException, five reads a second",
    "KMSAccessDeniedException, kms:Decrypt",
    "KMSDisabledException, Check the key",
    "KMSNotFoundException, Check the key",
    "AccessDeniedException, Check the credentials",
    "InternalFailureException, fails or does not answer"
  })
  void aFaultOfOneShardIsExplainedAndStopsNoOther(String code, String advice) {
    var fault = KinesisException.builder().awsErrorDetails(details(code)).statusCode(400).build();
    aws.add("a", "0", failing(fault));
    for (int i = 1; i <= 100; i++) {
      aws.add("b" + i, "0", () -> page(0, new byte[1]));
    }

    assertThat(shards.poll(START).orElseThrow()).hasMessageContainingAll(code, advice);
    assertThat(messages).hasSize(100);
  }

  /** A table of keys, then two records. The second's length takes two bytes, and it has a tag. */
  @Test
  void anAggregateOfTheProducerLibraryIsUnpacked() {
    String hex =
        "f3899ac2"
            + "0a016b"
            + "1a0608001a026869"
            + ("1ad20108001ac801" + "78".repeat(200) + "22030a0174")
            + "00".repeat(16);
    aws.add("a", "1", () -> page(0, HexFormat.of().parseHex(hex)));
    shards.poll(START);
    assertThat(messages).containsExactly("hi", "x".repeat(200));

    byte[] cut = HexFormat.of().parseHex(hex.substring(0, 100));
    assertThat(Aggregates.unpack(cut)).containsExactly(cut);
  }

  private static AwsErrorDetails details(String code) {
    return AwsErrorDetails.builder().errorCode(code).build();
  }

  private static Supplier<GetRecordsResponse> failing(RuntimeException fault) {
    return () -> {
      throw fault;
    };
  }

  private static GetRecordsResponse page(long millisBehind, byte[]... records) {
    return GetRecordsResponse.builder()
        .millisBehindLatest(millisBehind)
        .nextShardIterator("a")
        .records(
            Stream.of(records)
                .map(
                    data ->
                        software.amazon.awssdk.services.kinesis.model.Record.builder()
                            .data(SdkBytes.fromByteArray(data))
                            .approximateArrivalTimestamp(START)
                            .build())
                .toList())
        .build();
  }

  /** Another account's stream, listed a shard a page. An iterator is its shard's id. */
  private static final class Canned implements KinesisClient {
    final List<Shard> shards = new ArrayList<>();
    final Map<String, Supplier<GetRecordsResponse>> replies = new ConcurrentHashMap<>();
    final Queue<Instant> opened = new ConcurrentLinkedQueue<>();
    @Nullable RuntimeException listingFault;

    void add(String id, String firstSequenceNumber, Supplier<GetRecordsResponse> reply) {
      shards.removeIf(shard -> shard.shardId().equals(id));
      shards.add(
          Shard.builder()
              .shardId(id)
              .sequenceNumberRange(range -> range.startingSequenceNumber(firstSequenceNumber))
              .build());
      replies.put(id, reply);
    }

    @Override
    public ListShardsResponse listShards(ListShardsRequest request) {
      if (listingFault != null) {
        throw listingFault;
      }
      int index = request.nextToken() == null ? 0 : Integer.parseInt(request.nextToken());
      assertThat(request.streamARN()).isEqualTo(index == 0 ? ARN : null);
      return ListShardsResponse.builder()
          .shards(shards.get(index))
          .nextToken(index + 1 < shards.size() ? Integer.toString(index + 1) : null)
          .build();
    }

    @Override
    public GetShardIteratorResponse getShardIterator(GetShardIteratorRequest request) {
      assertThat(request.streamARN()).isEqualTo(ARN);
      opened.add(request.timestamp());
      return GetShardIteratorResponse.builder().shardIterator(request.shardId()).build();
    }

    @Override
    public GetRecordsResponse getRecords(GetRecordsRequest request) {
      assertThat(request.streamARN()).isEqualTo(ARN);
      return Objects.requireNonNull(replies.get(request.shardIterator())).get();
    }

    @Override
    public String serviceName() {
      return SERVICE_NAME;
    }

    @Override
    public void close() {}
  }
}
