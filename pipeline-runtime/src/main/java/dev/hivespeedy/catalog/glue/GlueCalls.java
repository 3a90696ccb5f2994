package dev.hivespeedy.catalog.glue;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.store.AwsRegions;
import dev.hivespeedy.table.CatalogLink;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.services.glue.GlueClient;

/** Calls Glue, and turns each failure into a message with the cause and the remedy. */
record GlueCalls(String table, CatalogLink.Glue settings) {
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

  /** Makes one call. {@code action} is its name in an IAM policy, such as {@code GetTable}. */
  <T> T call(String action, Function<GlueClient, T> request) {
    return call(action, null, request);
  }

  /** Makes a call that writes partitions. {@code partitions} names them in error messages. */
  <T> T call(String action, @Nullable String partitions, Function<GlueClient, T> request) {
    try {
      return request.apply(client(settings));
    } catch (AwsServiceException e) {
      throw fault(action, partitions, e);
    } catch (SdkException e) {
      throw new CatalogException(
          "Cannot reach Glue for %s (%s). Check glue.region, glue.endpoint, the credentials and the network."
              .formatted(table, ExceptionUtils.getRootCauseMessage(e)),
          e);
    }
  }

  /** Returns a shared client, which the caller must not close. */
  static GlueClient client(CatalogLink.Glue settings) {
    return CLIENTS.computeIfAbsent(settings, GlueCalls::connect);
  }

  /** Translates the error of a whole call, or of one entry in a batch call that succeeded. */
  CatalogException fault(String action, @Nullable String partitions, AwsServiceException cause) {
    String code = Objects.toString(cause.awsErrorDetails().errorCode(), "an error");
    String reason = Objects.toString(cause.awsErrorDetails().errorMessage(), "no reason given");
    String subject = partitions == null ? table : partitions + " in " + table;
    String message =
        "Glue answers %s of %s with %s (%s).%s"
            .formatted(action, subject, code, reason, remedy(action, code, reason));
    boolean badInput =
        BAD_INPUT.contains(code) || cause.statusCode() == HttpStatusCode.REQUEST_TOO_LONG;
    if (badInput && partitions != null) {
      return new CatalogException.BadPartition(message, cause);
    }
    return badInput || REFUSALS.contains(code)
        ? new CatalogException.Refused(message, cause)
        : new CatalogException(message, cause);
  }

  private static String remedy(String action, String code, String reason) {
    return switch (code) {
      case "AccessDeniedException" ->
          reason.contains("Lake Formation")
              ? " Grant that to the pipeline's role in Lake Formation; no IAM policy gives it."
              : " Grant glue:" + action + ".";
      case "GlueEncryptionException" -> " Grant the use of the catalog's KMS key.";
      case "ResourceNumberLimitExceededException" ->
          " Raise that quota of Glue's, or delete what fills it.";
      case "UnrecognizedClientException", "InvalidSignatureException", "ExpiredTokenException" ->
          " Check the credentials and glue.region.";
      default -> "";
    };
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
