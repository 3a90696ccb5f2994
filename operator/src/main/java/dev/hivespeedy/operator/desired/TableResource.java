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
 * A HiveSpeedyTable whose spec stays as the user wrote it. The typed spec fills in defaults, so a
 * release that added a field would restart every table, and pass that field to older images that
 * reject it.
 */
@Group("hivespeedy.dev")
@Version("v1alpha1")
@Kind("HiveSpeedyTable")
@Plural("hivespeedytables")
public final class TableResource extends CustomResource<ObjectNode, HiveSpeedyTableStatus>
    implements Namespaced {
  private static final long serialVersionUID = 1L;

  /** Returns the latency objective if it can be read, even if the rest of the spec is invalid. */
  public Optional<Objective> objective() {
    try {
      return Objective.of(typedSpec());
    } catch (InvalidTableException e) {
      return Optional.empty();
    }
  }

  /** Throws InvalidTableException for a field of the wrong type. */
  HiveSpeedyTableSpec typedSpec() {
    return SpecBinding.bind("spec", getSpec(), HiveSpeedyTableSpec.class);
  }
}
