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
 * Gives each table location to one resource: the one that has been started, else the oldest that is
 * valid. The ledger would refuse a second pipeline too, but only once its pods ran.
 */
final class LocationClaims {
  private static final String INDEX = "location";

  private final IndexerResourceCache<TableResource> tables;
  private final Children children;
  private final PipelineDefaults defaults;

  /** Uids by place. Two passes at the same moment must not each find that theirs is the first. */
  private final Map<String, String> granted = new HashMap<>();

  LocationClaims(
      IndexerResourceCache<TableResource> tables, Children children, PipelineDefaults defaults) {
    this.tables = tables;
    this.children = children;
    this.defaults = defaults;
    tables.addIndexer(INDEX, table -> place(table).stream().toList());
  }

  /** For a valid table. */
  synchronized void claim(TableResource table) throws RefusedException {
    String place = place(table).orElseThrow();
    String uid = table.getMetadata().getUid();
    TableResource holder = holder(place).orElse(table);
    granted.put(place, holder.getMetadata().getUid());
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

  private Optional<TableResource> holder(String place) {
    List<TableResource> rivals = tables.byIndex(INDEX, place);
    return rivals.stream()
        .filter(rival -> rival.getMetadata().getUid().equals(granted.get(place)))
        .findAny()
        .or(
            () ->
                rivals.stream()
                    .filter(rival -> children.exist(rival) || isValid(rival))
                    .min(
                        comparing((TableResource rival) -> !children.exist(rival))
                            .thenComparing(rival -> rival.getMetadata().getCreationTimestamp())));
  }

  private boolean isValid(TableResource table) {
    try {
      DesiredPipeline.of(table, defaults);
      return true;
    } catch (InvalidTableException e) {
      return false;
    }
  }

  /** Buckets of one name on two servers are two places. */
  private static Optional<String> place(TableResource table) {
    String endpoint = table.getSpec().at("/s3/endpoint").asText().replaceFirst("/+$", "");
    return Tables.location(table.getSpec().at("/table/location").asText())
        .map(location -> endpoint + " " + location);
  }
}
