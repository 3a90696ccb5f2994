package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.network.Workload;
import dev.hivespeedy.operator.observed.Reason;
import io.fabric8.kubernetes.api.model.authorization.v1.LocalSubjectAccessReview;
import io.fabric8.kubernetes.api.model.authorization.v1.LocalSubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells a real Flink operator from a lookalike, by asking the API server what its service account
 * may do. Whoever may change a namespace's FlinkDeployments can already run code in its jobs, and
 * so gains nothing from access to Flink's API.
 */
final class FlinkOperatorCheck {
  private static final Duration KEEP_GRANTED = Duration.ofMinutes(10);

  /** Denials expire soon, because a Flink operator's role may be created after its Deployment. */
  private static final Duration KEEP_DENIED = Duration.ofSeconds(30);

  private record Subject(String accountNamespace, String account, String tableNamespace) {}

  private record Permission(boolean granted, Instant expiry) {}

  private final KubernetesClient client;
  private final InstantSource clock;
  private final Map<Subject, Permission> permissions = new ConcurrentHashMap<>();

  FlinkOperatorCheck(KubernetesClient client, InstantSource clock) {
    this.client = client;
    this.clock = clock;
  }

  /** Uses the last result, even an expired one, while the API server does not respond. */
  boolean mayChangeJobs(Workload workload, String namespace) throws RefusedException {
    var subject = new Subject(workload.namespace(), workload.serviceAccount(), namespace);
    Permission known = permissions.get(subject);
    if (known != null && clock.instant().isBefore(known.expiry())) {
      return known.granted();
    }
    try {
      boolean granted = ask(subject);
      Instant expiry = clock.instant().plus(granted ? KEEP_GRANTED : KEEP_DENIED);
      permissions.put(subject, new Permission(granted, expiry));
      return granted;
    } catch (KubernetesClientException e) {
      if (known != null) {
        return known.granted();
      }
      throw new RefusedException(
          Reason.APPLY_FAILED,
          "Cannot check the Flink operator's rights, which the NetworkPolicy depends on: "
              + e.getMessage());
    }
  }

  private boolean ask(Subject subject) {
    LocalSubjectAccessReview review =
        new LocalSubjectAccessReviewBuilder()
            .withNewMetadata()
            .withNamespace(subject.tableNamespace())
            .endMetadata()
            .withNewSpec()
            .withUser(
                "system:serviceaccount:%s:%s"
                    .formatted(subject.accountNamespace(), subject.account()))
            .withGroups(
                "system:authenticated",
                "system:serviceaccounts",
                "system:serviceaccounts:" + subject.accountNamespace())
            .withNewResourceAttributes()
            .withNamespace(subject.tableNamespace())
            .withVerb("patch")
            .withGroup("flink.apache.org")
            .withResource("flinkdeployments")
            .endResourceAttributes()
            .endSpec()
            .build();
    return client
        .authorization()
        .v1()
        .localSubjectAccessReview()
        .inNamespace(subject.tableNamespace())
        .create(review)
        .getStatus()
        .getAllowed();
  }
}
