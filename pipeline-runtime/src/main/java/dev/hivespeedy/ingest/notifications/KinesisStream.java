package dev.hivespeedy.ingest.notifications;

import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.GetRecordsResponse;
import software.amazon.awssdk.services.kinesis.model.ListShardsResponse;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

/**
 * The three Kinesis calls that read a stream. Each names the stream by its ARN, since a name alone
 * means a stream of the caller's own account. They fail with a {@link StreamException}.
 */
record KinesisStream(String arn, KinesisClient client) implements AutoCloseable {
  private static final Duration SILENCE = Duration.ofSeconds(10);

  static KinesisStream of(Table.Kinesis stream) {
    return new KinesisStream(
        stream.arn(),
        KinesisClient.builder()
            .region(Region.of(stream.region()))
            .endpointOverride(stream.endpoint())
            .httpClientBuilder(
                Apache5HttpClient.builder()
                    .connectionTimeout(Duration.ofSeconds(3))
                    .socketTimeout(SILENCE))
            .overrideConfiguration(
                client -> client.retryStrategy(AwsRetryStrategy.standardRetryStrategy()))
            .build());
  }

  /** Lists the shards. Closed shards are included until their records have expired. */
  List<Shard> shards() {
    ListShardsResponse page = call(() -> client.listShards(request -> request.streamARN(arn)));
    List<Shard> shards = new ArrayList<>(page.shards());
    while (page.nextToken() != null) {
      String token = page.nextToken(); // Kinesis takes it only in place of the stream.
      page = call(() -> client.listShards(request -> request.nextToken(token)));
      shards.addAll(page.shards());
    }
    return shards;
  }

  /**
   * Gives a shard iterator, which lasts five minutes. If {@code from} is before the oldest record,
   * it starts at that record.
   */
  String open(String shardId, Instant from) {
    return call(() ->
            client.getShardIterator(
                request ->
                    request
                        .streamARN(arn)
                        .shardId(shardId)
                        .shardIteratorType(ShardIteratorType.AT_TIMESTAMP)
                        .timestamp(from)))
        .shardIterator();
  }

  GetRecordsResponse read(String iterator) {
    return call(() -> client.getRecords(request -> request.streamARN(arn).shardIterator(iterator)));
  }

  private static <T> T call(Supplier<T> request) {
    try {
      return request.get();
    } catch (SdkException e) {
      throw new StreamException(e);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
