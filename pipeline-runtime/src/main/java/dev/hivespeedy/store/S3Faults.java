package dev.hivespeedy.store;

import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.ApiCallAttemptTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Tells the SDK's exceptions apart, and puts each into one sentence of cause and one of remedy. */
final class S3Faults {
  private static final Set<String> PASSING =
      Set.of(
          "InternalError",
          "ServiceUnavailable",
          "SlowDown",
          "OperationAborted",
          "ConditionalRequestConflict",
          "KMS.ThrottlingException",
          "KMS.DependencyTimeoutException",
          "KMS.KMSInternalException",
          "KMS.KeyUnavailableException");

  /** The body is not the one that was sent. AWS and MinIO differ in their codes for that. */
  private static final Set<String> DAMAGED_ON_THE_WAY =
      Set.of("BadDigest", "XAmzContentChecksumMismatch", "XAmzContentSHA256Mismatch");

  /** What a store or a gateway might repeat of a request's credentials: a field, or a key's id. */
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "(?i:(signature|credential|token|access-?key(id)?)\\s*[=:]\\s*)[^\\s,&;]{16,}|\\bA[KS]IA[A-Z0-9]{12,}");

  private static final int LONGEST_DETAIL = 2000;

  private S3Faults() {}

  /** One key's error in the answer to a delete of many. */
  static SdkException of(S3Error error) {
    return S3Exception.builder()
        .statusCode("AccessDenied".equals(error.code()) ? 403 : 200)
        .awsErrorDetails(
            AwsErrorDetails.builder().errorCode(error.code()).errorMessage(error.message()).build())
        .build();
  }

  /** Whether an error's code, which may come inside an answer of 200, says to try again. */
  static boolean isPassing(String code) {
    return PASSING.contains(code) || DAMAGED_ON_THE_WAY.contains(code);
  }

  static boolean isPassing(Throwable fault) {
    return fault instanceof S3Exception s3 && isPassing(code(s3));
  }

  static boolean hasCode(Throwable fault, String... codes) {
    return fault instanceof S3Exception s3 && List.of(codes).contains(code(s3));
  }

  static boolean hasStatus(Throwable fault, int status) {
    return fault instanceof S3Exception s3 && s3.statusCode() == status;
  }

  /** Whether the request may succeed without its {@code x-amz-checksum} header. */
  static boolean mayRefuseChecksumHeader(SdkException fault) {
    return hasStatus(fault, 501)
        || (fault instanceof S3Exception s3
            && s3.statusCode() == 400
            && !isPassing(s3)
            && (hasCode(s3, "InvalidArgument", "InvalidRequest")
                || detail(s3).toLowerCase(Locale.ROOT).contains("checksum")));
  }

  /** Whether the store denied access, and did not say for which action or by which policy. */
  static boolean isUnexplainedDenial(@Nullable Throwable fault) {
    return fault instanceof S3Exception s3
        && s3.statusCode() == 403
        && (code(s3).equals("AccessDenied") || code(s3).isEmpty())
        && new AccessDenial(detail(s3)).isUnexplained();
  }

  /** No permission, an archived object, or an encryption key that cannot be had. */
  static boolean isRefusal(SdkException fault) {
    return hasCode(fault, "AccessDenied", "AccessControlListNotSupported", "InvalidObjectState")
        || (fault instanceof S3Exception s3 && (hasUnusableKmsKey(s3) || needsCustomerKey(s3)));
  }

  private static boolean hasUnusableKmsKey(S3Exception fault) {
    return code(fault).startsWith("KMS.") && !isPassing(fault) && fault.statusCode() < 500;
  }

  /** Only its message tells this from other invalid requests. */
  private static boolean needsCustomerKey(S3Exception fault) {
    return hasCode(fault, "InvalidRequest")
        && detail(fault).contains("stored using a form of Server Side Encryption");
  }

  /** The remedy of a denied write differs, since a bucket's policy may demand headers of it. */
  static String explain(SdkException fault, Table.S3 settings, boolean ofWrite) {
    if (fault instanceof S3Exception s3) {
      return explainAnswer(s3, ofWrite);
    }
    if (fault instanceof AbortedException) {
      return "interrupted.";
    }
    String message = String.valueOf(fault.getMessage());
    if (message.contains("Unable to load credentials")) {
      return "no AWS credentials were found. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY or"
          + " AWS_PROFILE; on Kubernetes, spec.s3.credentialsSecret or a role for the pods.";
    }
    for (Throwable cause = fault; cause != null; cause = cause.getCause()) {
      if (cause instanceof IOException || cause instanceof ApiCallAttemptTimeoutException) {
        return explainSilence(cause, settings);
      }
    }
    return message;
  }

  private static String explainSilence(Throwable fault, Table.S3 settings) {
    if (settings.endpoint() == null) {
      return "S3 does not answer (%s). Check spec.s3.region and the network."
          .formatted(fault.getMessage());
    }
    // Without path style, the bucket's name is looked up as a part of the host's.
    boolean mayNeedPathStyle = fault instanceof UnknownHostException && !settings.pathStyleAccess();
    return "%s does not answer (%s). Check spec.s3.endpoint and the network%s."
        .formatted(
            settings.endpoint(),
            fault.getMessage(),
            mayNeedPathStyle ? ", or set spec.s3.pathStyleAccess" : "");
  }

  private static String explainAnswer(S3Exception fault, boolean ofWrite) {
    String code = code(fault);
    if (needsCustomerKey(fault)) {
      return "it is encrypted with its writer's own key (SSE-C). Write it with SSE-S3 or SSE-KMS.";
    }
    if (hasUnusableKmsKey(fault)) {
      return "its KMS key cannot be used (%s: %s). Check the key's state and policy."
          .formatted(code, detail(fault));
    }
    if (DAMAGED_ON_THE_WAY.contains(code)) {
      return "the bytes keep arriving damaged (%s). Check this machine, and any proxy on the way."
          .formatted(code);
    }
    return switch (code) {
      case "NoSuchBucket" -> "the bucket does not exist. Create it, or correct the location.";
      case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "ExpiredToken" ->
          "the credentials were refused (%s). Check the access key, its secret and its expiry."
              .formatted(code);
      case "PermanentRedirect",
          "AuthorizationHeaderMalformed",
          "IllegalLocationConstraintException" ->
          "the bucket is in another region (%s). Set spec.s3.region to the bucket's."
              .formatted(code);
      case "InvalidObjectState" -> "it is archived. Restore it, and archive raw files later.";
      case "RequestTimeTooSkewed" -> "this machine's clock is too far off. Set it right.";
      case "EntityTooSmall" -> "a part other than the last is smaller than 5 MiB.";
      case "AccessControlListNotSupported" ->
          "the bucket has ACLs turned off. Remove spec.s3.acl, or set it to BucketOwnerFullControl.";
      default -> explainStatus(fault, ofWrite);
    };
  }

  /** The answer to a HEAD has no body, and so no code. */
  private static String explainStatus(S3Exception fault, boolean ofWrite) {
    return switch (fault.statusCode()) {
      case 301 -> "the bucket is in another region. Set spec.s3.region to the bucket's.";
      case 403 -> new AccessDenial(detail(fault)).explain(ofWrite);
      case 429, 500, 502, 503, 504 ->
          "S3 keeps answering %d %s. Try again later; if it is throttling, lower the parallelism."
              .formatted(fault.statusCode(), code(fault));
      default -> "S3 answered %d %s: %s".formatted(fault.statusCode(), code(fault), detail(fault));
    };
  }

  private static String code(S3Exception fault) {
    return fault.awsErrorDetails() == null
        ? ""
        : Objects.toString(fault.awsErrorDetails().errorCode(), "");
  }

  /** The store's own message, on one line and without credentials. Empty if there is none. */
  private static String detail(S3Exception fault) {
    String message =
        fault.awsErrorDetails() == null
            ? ""
            : Objects.toString(fault.awsErrorDetails().errorMessage(), "");
    String line = CREDENTIAL.matcher(message).replaceAll("[hidden]").replaceAll("\\p{Cntrl}+", " ");
    return StringUtils.abbreviate(StringUtils.stripEnd(line.strip(), "."), LONGEST_DETAIL);
  }
}
