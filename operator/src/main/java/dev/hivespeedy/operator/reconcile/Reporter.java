package dev.hivespeedy.operator.reconcile;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.internal.LogFormat;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.lifecycle.TableEvent;
import dev.hivespeedy.operator.metrics.OperatorMetrics;
import dev.hivespeedy.operator.observed.ConditionType;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.status.Messages;
import dev.hivespeedy.operator.status.StatusEvents;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Writes a table's status and events. */
record Reporter(KubernetesClient client, InstantSource clock, OperatorMetrics metrics) {
  private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);

  /** Writes the status if it has changed, and records the events that the change implies. */
  void report(TableResource table, ObservedTable observed, HiveSpeedyTableStatus status) {
    if (status.equals(observed.status())) {
      return;
    }
    // Test the uid, so that the status cannot land on a new table with the same name.
    var patch =
        List.of(
            Map.of("op", "test", "path", "/metadata/uid", "value", table.getMetadata().getUid()),
            Map.of("op", "add", "path", "/status", "value", status));
    client
        .resource(table)
        .subresource("status")
        .patch(
            new PatchContext.Builder()
                .withPatchType(PatchType.JSON)
                .withFieldManager(Names.MANAGER)
                .build(),
            client.getKubernetesSerialization().asJson(patch));
    ConditionType.READY
        .in(status)
        .filter(ready -> ConditionType.READY.in(observed.status()).filter(ready::equals).isEmpty())
        .ifPresent(ready -> LOG.info("{}: {}", ready.getReason(), ready.getMessage()));
    recordEvents(table, StatusEvents.of(observed, status));
  }

  /** Records events. A failure, as in a namespace that is being deleted, is only logged. */
  void recordEvents(HasMetadata table, List<TableEvent> events) {
    for (TableEvent event : events) {
      Event manifest = manifest(table, event);
      metrics.count(table, event.kind());
      try (var unused = MDC.putCloseable(LogFormat.PERIOD, Objects.toString(event.period(), ""))) {
        LOG.info("{}: {}", manifest.getReason(), manifest.getMessage());
      }
      try {
        client.resource(manifest).create();
      } catch (KubernetesClientException e) {
        LOG.warn("Cannot record that event: {}", e.getMessage());
      }
    }
  }

  private Event manifest(HasMetadata table, TableEvent event) {
    String now = clock.instant().truncatedTo(SECONDS).toString();
    return new EventBuilder()
        .withMetadata(
            new ObjectMetaBuilder()
                .withNamespace(table.getMetadata().getNamespace())
                .withGenerateName(Names.MANAGER + "-")
                .build())
        .withNewInvolvedObject()
        .withApiVersion(table.getApiVersion())
        .withKind(table.getKind())
        .withNamespace(table.getMetadata().getNamespace())
        .withName(table.getMetadata().getName())
        .withUid(table.getMetadata().getUid())
        .endInvolvedObject()
        .withType(event.kind().isWarning() ? "Warning" : "Normal")
        .withReason(event.kind().word())
        .withMessage(Messages.fit(event.message(), Messages.SHORT))
        .withNewSource(Names.MANAGER, null)
        .withFirstTimestamp(now)
        .withLastTimestamp(now)
        .withCount(1)
        .build();
  }
}
