package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.HiveSpeedyTableSpec;
import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Objective;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Optional;

/**
 * A HiveSpeedyTable with its spec as it was written. The typed spec fills in defaults, so a release
 * that added a field would restart every table, and hand that field to images that refuse it.
 */
@Group("hivespeedy.dev")
@Version("v1alpha1")
@Kind("HiveSpeedyTable")
@Plural("hivespeedytables")
public final class TableResource extends CustomResource<ObjectNode, HiveSpeedyTableStatus>
    implements Namespaced {
  private static final long serialVersionUID = 1L;

  /** What can be told of it even when the spec is not valid. */
  public Optional<Objective> objective() {
    try {
      return Objective.of(typedSpec());
    } catch (InvalidTableException e) {
      return Optional.empty();
    }
  }

  /** Throws InvalidTableException for a field of the wrong type. */
  HiveSpeedyTableSpec typedSpec() {
    return Binding.bind("spec", getSpec(), HiveSpeedyTableSpec.class);
  }
}
