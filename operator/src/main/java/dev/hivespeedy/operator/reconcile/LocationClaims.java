package dev.hivespeedy.operator.reconcile;

import static java.util.Comparator.comparing;

import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Tables;
import io.javaoperatorsdk.operator.processing.event.source.IndexerResourceCache;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Grants each table location to one resource: the one that has been started, or else the oldest
 * valid one. The ledger would refuse a second pipeline too, but only after its pods had started.
 */
final class LocationClaims {
  private static final String INDEX = "location";

  private final IndexerResourceCache<TableResource> tables;
  private final Children children;
  private final PipelineDefaults defaults;

  /** The uid that holds each location, so that two concurrent passes cannot both claim it. */
  private final Map<String, String> granted = new HashMap<>();

  LocationClaims(
      IndexerResourceCache<TableResource> tables, Children children, PipelineDefaults defaults) {
    this.tables = tables;
    this.children = children;
    this.defaults = defaults;
    tables.addIndexer(INDEX, table -> locationKey(table).stream().toList());
  }

  /** Claims the location of a valid table, or throws if another resource holds it. */
  synchronized void claim(TableResource table) throws RefusedException {
    String key = locationKey(table).orElseThrow();
    String uid = table.getMetadata().getUid();
    TableResource holder = holder(key).orElse(table);
    granted.put(key, holder.getMetadata().getUid());
    if (!holder.getMetadata().getUid().equals(uid)) {
      throw new RefusedException(
          Reason.LOCATION_IN_USE,
          "spec.table.location is that of the table %s/%s, so this one is not started. Delete this resource, and make it again with another location."
              .formatted(holder.getMetadata().getNamespace(), holder.getMetadata().getName()));
    }
  }

  synchronized void release(TableResource table) {
    granted.values().removeIf(table.getMetadata().getUid()::equals);
  }

  private Optional<TableResource> holder(String key) {
    List<TableResource> claimants = tables.byIndex(INDEX, key);
    return claimants.stream()
        .filter(claimant -> claimant.getMetadata().getUid().equals(granted.get(key)))
        .findAny()
        .or(
            () ->
                claimants.stream()
                    .filter(claimant -> children.isStarted(claimant) || isValid(claimant))
                    .min(
                        comparing((TableResource claimant) -> !children.isStarted(claimant))
                            .thenComparing(
                                claimant -> claimant.getMetadata().getCreationTimestamp())));
  }

  private boolean isValid(TableResource table) {
    try {
      DesiredPipeline.of(table, defaults);
      return true;
    } catch (InvalidTableException e) {
      return false;
    }
  }

  /** Includes the endpoint, because two servers may each have a bucket of the same name. */
  private static Optional<String> locationKey(TableResource table) {
    String endpoint = table.getSpec().at("/s3/endpoint").asText().replaceFirst("/+$", "");
    return Tables.location(table.getSpec().at("/table/location").asText())
        .map(location -> endpoint + " " + location);
  }
}
