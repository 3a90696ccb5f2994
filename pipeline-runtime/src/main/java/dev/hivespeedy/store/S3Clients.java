package dev.hivespeedy.store;

import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.retries.api.RetryStrategy;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;

/** Keeps one S3 client and connection pool for each set of settings, for the life of the JVM. */
final class S3Clients {
  private static final int MAX_CONNECTIONS = 128;
  private static final Duration SOCKET_TIMEOUT = Duration.ofSeconds(60);

  /** An attempt is limited to this many socket timeouts, because a socket write has no timeout. */
  private static final int SOCKET_TIMEOUTS_PER_ATTEMPT = 5;

  private static final Map<Table.S3, S3Client> CLIENTS = new ConcurrentHashMap<>();

  private S3Clients() {}

  static S3Client shared(Table.S3 settings, RequestCounter requests) {
    return new CountingClient(CLIENTS.computeIfAbsent(settings, S3Clients::create), requests);
  }

  private static S3Client create(Table.S3 settings) {
    Duration socketTimeout =
        Duration.ofMillis(Long.getLong("speedy.s3.timeoutMillis", SOCKET_TIMEOUT.toMillis()));
    return S3Client.builder()
        .region(region(settings))
        .endpointOverride(settings.endpoint())
        .forcePathStyle(settings.pathStyleAccess())
        // UploadCheck sends the checksums as plain headers. The SDK would send them as trailers,
        // which many S3-compatible stores do not understand.
        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
        .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false))
        // Many compatible stores take DeleteObjects only with a Content-MD5.
        .addPlugin(LegacyMd5Plugin.create())
        .httpClientBuilder(
            Apache5HttpClient.builder()
                .maxConnections(MAX_CONNECTIONS)
                .connectionTimeout(Duration.ofSeconds(3))
                .socketTimeout(socketTimeout)
                .connectionAcquisitionTimeout(Duration.ofSeconds(60))
                // S3 closes a connection that has been idle for about 20 seconds.
                .connectionMaxIdleTime(Duration.ofSeconds(15))
                .tcpKeepAlive(true))
        .overrideConfiguration(
            client ->
                client
                    .addExecutionInterceptor(new BufferedResponses())
                    .addExecutionInterceptor(new CountingClient.Attempts())
                    .retryStrategy(retries())
                    .scheduledExecutorService(timer())
                    .apiCallAttemptTimeout(socketTimeout.multipliedBy(SOCKET_TIMEOUTS_PER_ATTEMPT)))
        .build();
  }

  /**
   * Creates the timer of the attempts' time limits. The SDK's own timer keeps each cancelled limit
   * until it expires, and so wakes once for every request of five minutes before.
   */
  private static ScheduledExecutorService timer() {
    var timer = new ScheduledThreadPoolExecutor(1, Parallel::daemon);
    timer.setRemoveOnCancelPolicy(true);
    // The SDK does not shut down a timer that it was given, so an idle thread ends by itself.
    timer.setKeepAliveTime(1, TimeUnit.MINUTES);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  private static RetryStrategy retries() {
    return AwsRetryStrategy.standardRetryStrategy().toBuilder()
        .maxAttempts(Backoff.MAX_ATTEMPTS)
        // A burst of SlowDown responses would open the breaker just when retries are needed.
        .circuitBreakerEnabled(false)
        .retryOnException(S3Faults::isTransient)
        .build();
  }

  private static Region region(Table.S3 settings) {
    try {
      return AwsRegions.of(settings.region(), settings.endpoint());
    } catch (SdkClientException e) {
      throw new StoreException("The AWS region is unknown. Set spec.s3.region or AWS_REGION.", e);
    }
  }
}
