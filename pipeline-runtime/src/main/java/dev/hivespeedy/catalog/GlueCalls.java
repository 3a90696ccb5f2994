package dev.hivespeedy.catalog;

import dev.hivespeedy.store.AwsRegions;
import dev.hivespeedy.table.CatalogLink;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.services.glue.GlueClient;

/** Calls Glue, and puts each fault into one sentence of cause and one of remedy. */
public record GlueCalls(String table, CatalogLink.Glue settings) {
  private static final Map<CatalogLink.Glue, GlueClient> CLIENTS = new ConcurrentHashMap<>();
  private static final int ATTEMPTS = 4;

  private static final Set<String> REFUSALS =
      Set.of(
          "AccessDeniedException",
          "EntityNotFoundException",
          "GlueEncryptionException",
          "ResourceNumberLimitExceededException");
  private static final Set<String> BAD_INPUT =
      Set.of("InvalidInputException", "ValidationException");

  /** The action is named as in an IAM policy. */
  <T> T call(String action, Function<GlueClient, T> request) {
    try {
      return request.apply(client());
    } catch (AwsServiceException e) {
      throw fault(action, "", e);
    } catch (SdkException e) {
      throw new CatalogException(
          "Cannot reach Glue for %s (%s). Check glue.region, glue.endpoint, the credentials and the network."
              .formatted(table, ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
  }

  /** Shared, so nobody may close it. */
  public GlueClient client() {
    return CLIENTS.computeIfAbsent(settings, GlueCalls::connect);
  }

  /** Of a call, or of one entry of a call that succeeded. */
  public CatalogException fault(String action, String partition, AwsServiceException cause) {
    String code = String.valueOf(cause.awsErrorDetails().errorCode());
    String message =
        "Glue answers %s of %s%s with %s (%s)."
            .formatted(
                action,
                partition.isEmpty() ? "" : "the partition " + partition + " in ",
                table,
                code,
                Objects.toString(cause.awsErrorDetails().errorMessage(), "no reason given"));
    if ("AccessDeniedException".equals(code)) {
      message += " Grant glue:" + action + ".";
    }
    if (!partition.isEmpty() && BAD_INPUT.contains(code)) {
      return new CatalogException.BadPartition(message, cause);
    }
    return REFUSALS.contains(code) || BAD_INPUT.contains(code)
        ? new CatalogException.Refused(message, cause)
        : new CatalogException(message, cause);
  }

  private static GlueClient connect(CatalogLink.Glue settings) {
    return GlueClient.builder()
        .region(AwsRegions.of(settings.region(), settings.endpoint()))
        .endpointOverride(settings.endpoint())
        .httpClientBuilder(
            Apache5HttpClient.builder()
                .connectionTimeout(Duration.ofSeconds(3))
                .socketTimeout(Duration.ofSeconds(60)))
        .overrideConfiguration(
            client ->
                client.retryStrategy(
                    AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(ATTEMPTS)
                        .build()))
        .build();
  }
}
