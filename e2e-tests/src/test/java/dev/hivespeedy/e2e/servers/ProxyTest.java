package dev.hivespeedy.e2e.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.servers.Proxy.Exchange;
import dev.hivespeedy.e2e.servers.ProxyAction.Cut;
import dev.hivespeedy.e2e.servers.ProxyAction.Hang;
import dev.hivespeedy.e2e.servers.ProxyAction.LoseReply;
import dev.hivespeedy.e2e.servers.ProxyAction.Reset;
import dev.hivespeedy.e2e.servers.ProxyAction.Stall;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Retries would hide a proxy that injects nothing, so a client without any checks it. */
class ProxyTest {
  private static final String TEXT = "0123456789";

  private String bucket;
  private Proxy proxy;
  private S3Client client;

  @BeforeEach
  void start() {
    bucket = Minio.shared().newBucket();
    proxy = new Proxy(Minio.shared().endpoint());
    client =
        S3Client.builder()
            .endpointOverride(proxy.endpoint())
            .region(Region.US_EAST_1)
            .forcePathStyle(true)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .httpClientBuilder(Apache5HttpClient.builder().socketTimeout(Duration.ofSeconds(2)))
            .overrideConfiguration(
                settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
            .build();
  }

  @AfterEach
  void stop() throws IOException {
    client.close();
    proxy.close();
  }

  @Test
  void aRefusedOrResetRequestNeverArrives() {
    proxy.next(1, ProxyAction.SLOW_DOWN);
    assertThatThrownBy(this::put)
        .isInstanceOfSatisfying(
            S3Exception.class,
            e -> assertThat(e.awsErrorDetails().errorCode()).isEqualTo("SlowDown"));
    proxy.next(1, new Reset());
    assertThatThrownBy(this::put).isInstanceOf(SdkClientException.class);

    assertThat(isStored()).isFalse();
  }

  @Test
  void aRequestArrivesThoughItsReplyIsLost() {
    proxy.next(1, new LoseReply());

    assertThatThrownBy(this::put).isInstanceOf(SdkClientException.class);
    assertThat(isStored()).isTrue();
  }

  @Test
  void aStalledRequestArrivesAfterItsClientGaveUp() {
    proxy.next(1, new Stall(Duration.ofSeconds(3)));

    assertThatThrownBy(this::put).hasRootCauseInstanceOf(SocketTimeoutException.class);
    await().until(this::isStored);
  }

  @Test
  void tellsHowMuchOfEachAnswerWasSent() {
    put();
    Queue<Exchange> exchanges = proxy.record();

    assertThat(get()).isEqualTo("23456789");
    proxy.next(1, new Cut(3));
    assertThatThrownBy(this::get).hasStackTraceContaining("Premature end");
    proxy.next(1, new Hang(4));
    assertThatThrownBy(this::get).hasRootCauseInstanceOf(SocketTimeoutException.class);

    assertThat(List.copyOf(exchanges))
        .allMatch(each -> each.request().is("GET", bucket + "/a b=c"))
        .allMatch(each -> "bytes=2-".equals(each.request().range()))
        .extracting(Exchange::answerBytes)
        .containsExactly(8L, 3L, 4L);
  }

  private void put() {
    client.putObject(request -> request.bucket(bucket).key("a b=c"), RequestBody.fromString(TEXT));
  }

  private String get() {
    return client
        .getObjectAsBytes(request -> request.bucket(bucket).key("a b=c").range("bytes=2-"))
        .asUtf8String();
  }

  private boolean isStored() {
    return Minio.shared().client().listObjectsV2(request -> request.bucket(bucket)).hasContents();
  }
}
