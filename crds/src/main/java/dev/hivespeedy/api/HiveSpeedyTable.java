package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;

/**
 * The custom resource that describes one table. Its status is null until the operator writes one.
 */
@Group("hivespeedy.dev")
@Version("v1alpha1")
@Plural("hivespeedytables")
@ShortNames("hst")
@JsonClassDescription("A partitioned Hive table that is written from JSON logs as they arrive.")
public class HiveSpeedyTable extends CustomResource<HiveSpeedyTableSpec, HiveSpeedyTableStatus>
    implements Namespaced {
  private static final long serialVersionUID = 1L;

  @Override
  protected HiveSpeedyTableSpec initSpec() {
    return HiveSpeedyTableSpecBuilder.builder().build();
  }

  @Override
  @Required
  @JsonPropertyDescription(
      "Where the raw files are, which table to write from them, and how to run the pipeline.")
  public HiveSpeedyTableSpec getSpec() {
    return super.getSpec();
  }

  @Override
  @JsonPropertyDescription("The state of the jobs and the periods, as the operator last saw it.")
  public HiveSpeedyTableStatus getStatus() {
    return super.getStatus();
  }
}
