package dev.hivespeedy.operator.reconcile;

import static java.util.stream.Collectors.toCollection;

import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.JobAnnotations;
import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.observed.ConditionType;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.api.reconciler.ResourceCache;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.informer.Mappers;
import java.util.HashSet;
import java.util.Set;

/**
 * Lets only so many tables restart at a time for the installation's sake. The stamps of their
 * FlinkDeployments say which do; memory only bridges the moment until the informer has seen a
 * stamp.
 */
final class RestartLimiter {
  private final int width;
  private final Children children;
  private final ResourceCache<TableResource> tables;
  private final Set<ResourceID> given = new HashSet<>();

  RestartLimiter(int width, Children children, ResourceCache<TableResource> tables) {
    this.width = width;
    this.children = children;
    this.tables = tables;
  }

  synchronized boolean take(HasMetadata table) {
    ResourceID id = ResourceID.fromResource(table);
    Set<ResourceID> holders =
        children
            .all(ChildKind.FLINK_DEPLOYMENT)
            .filter(
                job ->
                    JobAnnotations.of(job)
                        .move()
                        .filter(move -> move.kind() == JobTransition.Kind.ROLLOUT)
                        .isPresent())
            .flatMap(
                job ->
                    Mappers.fromOwnerReferences(TableResource.class)
                        .toPrimaryResourceIDs(job)
                        .stream())
            .collect(toCollection(HashSet::new));
    holders.addAll(given);
    holders.removeIf(holder -> !isActedOn(holder));
    if (holders.contains(id) || holders.size() < width) {
      given.add(id);
      return true;
    }
    return false;
  }

  /** The stamps of a table that is refused stay as they are, and would keep the turn for good. */
  private boolean isActedOn(ResourceID table) {
    return tables
        .get(table)
        .map(TableResource::getStatus)
        .flatMap(ConditionType.READY::reasonIn)
        .filter(reason -> !reason.isRefusal())
        .isPresent();
  }

  synchronized void giveBack(HasMetadata table) {
    given.remove(ResourceID.fromResource(table));
  }
}
