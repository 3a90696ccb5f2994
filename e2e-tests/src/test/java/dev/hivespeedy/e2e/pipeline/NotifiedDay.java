package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.e2e.servers.Kinesis;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.List;

/**
 * A day whose files arrive while the pipeline runs. Every notification is sent twice, and sweeps
 * are too rare to find a file before the seal.
 */
final class NotifiedDay {
  private final Site site;
  private final Input input;
  private final String stream = Kinesis.shared().newStream(2);
  private final LocalDate dayBefore;

  NotifiedDay(Site site, Input input) throws IOException {
    this.site = site;
    this.input = input;
    dayBefore = site.day().minusDays(1);
    String kinesis =
        "{streamArn: '%s', endpoint: '%s'}".formatted(stream, Kinesis.shared().endpoint());
    site.set("source.notifications.kinesis", kinesis)
        .set("source.sweepInterval", "24h")
        .set("startFrom", "'" + dayBefore + "'")
        .set("lateFiles.wait", "7d")
        .set("flink.checkpointInterval", "2s");
    site.upload("dt=" + dayBefore + "/empty.json", new byte[0]);
  }

  /** Returns once the running pipeline has read every file, and ends the wait in the resource. */
  void deliver() throws IOException {
    // The sweep at start-up takes the newest day first, so by now it has found ours empty.
    site.awaitStatus(dayBefore, status -> status.rawFiles() == 1);
    Kinesis.shared().put(stream, List.of("{\"Event\":\"s3:TestEvent\"}", "not JSON", "[]"));
    for (int i = 0; i < input.files().size(); i++) {
      StoredFile file =
          site.upload(site.folder() + "app+" + i + " é.json.gz", input.files().get(i));
      Kinesis.shared().put(stream, List.of(notification(i, file), notification(i + i / 4, file)));
    }
    site.awaitStatus(site.day(), status -> status.rawFiles() == input.files().size());
    assertThat(site.status().state()).isEqualTo(PeriodState.OPEN);
    assertThat(site.success()).isEmpty();
    assertThat(site.tableFiles()).isEmpty();
    site.set("lateFiles.wait", "0s");
  }

  void assertCommitted(int partitions) throws IOException {
    site.awaitStatus(site.day(), status -> status.state() == PeriodState.COMMITTED);
    assertThat(site.ledger().readCommittedReceipts().byKey().values())
        .hasSize(input.files().size())
        .allMatch(Receipt::notified);
    assertThat(site.ledger().history().decidedBuilds()).as("builds").isEqualTo(1);
    assertThat(site.tableFiles()).hasSize(partitions);
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  private String notification(int shape, StoredFile file) {
    var root = (Location.S3) site.table().source().layout().root();
    String key = URLEncoder.encode(root.prefix() + file.key(), UTF_8);
    String object =
        """
        {"bucket":{"name":"%s"},"object":{"key":"%s","size":%d,"eTag":"%s"}}\
        """
            .formatted(root.bucket(), key, file.size(), file.etag());
    String direct = "{\"Records\":[{\"eventName\":\"ObjectCreated:Put\",\"s3\":" + object + "}]}";
    return switch (shape % 4) {
      case 0 -> direct.replace("%2F", "/");
      case 1 -> "{\"Type\":\"Notification\",\"Message\":" + TextNode.valueOf(direct) + "}";
      case 2 -> direct.replace("ObjectCreated", "s3:ObjectCreated");
      default ->
          "{\"source\":\"aws.s3\",\"detail-type\":\"Object Created\",\"detail\":"
              + object.replace("eTag", "etag")
              + "}";
    };
  }
}
