package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.observed.Reason;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An admission webhook that the API server could not call, and so refused a write. The Flink
 * operator's webhook runs in that operator's pod, and is down whenever the pod is.
 */
record UnreachableWebhook(String name, String cause) {
  private static final Pattern REFUSAL =
      Pattern.compile("failed calling webhook \"([^\"]+)\": (.*)");

  /** Returns empty for any other failure, such as a webhook that denied the write. */
  static Optional<UnreachableWebhook> behind(KubernetesClientException failure) {
    return Optional.ofNullable(failure.getStatus())
        .map(status -> REFUSAL.matcher(String.valueOf(status.getMessage())))
        .filter(Matcher::find)
        .map(found -> new UnreachableWebhook(found.group(1), found.group(2)));
  }

  /** {@code consequence} is a sentence that says what cannot be done while the webhook is down. */
  RefusedException refusal(String consequence) {
    boolean ofFlink = name.endsWith(".flink.apache.org");
    return new RefusedException(
        ofFlink ? Reason.WAITING_FOR_FLINK_OPERATOR : Reason.APPLY_FAILED,
        "%s The admission webhook %s does not answer. Check that %s runs. The API server says: %s"
            .formatted(consequence, name, ofFlink ? "the Flink operator" : "its server", cause));
  }
}
