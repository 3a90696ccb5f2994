package dev.hivespeedy.e2e.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.Record;
import software.amazon.awssdk.services.kinesis.model.Shard;
import software.amazon.awssdk.services.kinesis.model.ShardIteratorType;

/** Sweeps would hide a helper that drops notifications, so it is checked by itself. */
class KinesisTest {
  @Test
  void everyMessageReachesAShardAndEveryShardGetsSome() {
    Kinesis kinesis = Kinesis.shared();
    String arn = kinesis.newStream(2);
    List<String> sent = IntStream.range(0, 501).mapToObj(i -> "méssage " + i).toList();

    kinesis.put(arn, sent);

    KinesisClient client = kinesis.client();
    List<String> received = new ArrayList<>();
    for (Shard shard : client.listShards(request -> request.streamARN(arn)).shards()) {
      String start =
          client
              .getShardIterator(
                  request ->
                      request
                          .streamARN(arn)
                          .shardId(shard.shardId())
                          .shardIteratorType(ShardIteratorType.TRIM_HORIZON))
              .shardIterator();
      List<Record> records = client.getRecords(request -> request.shardIterator(start)).records();
      assertThat(records).isNotEmpty();
      records.forEach(record -> received.add(record.data().asUtf8String()));
    }
    assertThat(received).containsExactlyInAnyOrderElementsOf(sent);
  }

  /** The fault run kills clients at any moment. */
  @Test
  void theServerOutlivesConnectionsThatAreResetAtOnce() throws IOException {
    Kinesis kinesis = Kinesis.shared();

    for (int i = 0; i < 50; i++) {
      try (var socket = new Socket(kinesis.endpoint().getHost(), kinesis.endpoint().getPort())) {
        socket.setSoLinger(true, 0);
      }
    }

    assertThat(kinesis.newStream(1)).startsWith("arn:aws:kinesis:");
  }
}
