package example;

import dev.hivespeedy.api.ColumnSpecBuilder;
import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.api.HiveSpeedyTableSpec;
import dev.hivespeedy.api.HiveSpeedyTableSpecBuilder;
import dev.hivespeedy.api.SourceSpecBuilder;
import dev.hivespeedy.api.TableSpecBuilder;
import dev.hivespeedy.table.Tables;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;

/** Builds, reads, checks and writes a resource, as a program with a Kubernetes client would. */
public final class Dependent {
  private static final String RESOURCE =
      """
      apiVersion: hivespeedy.dev/v1alpha1
      kind: HiveSpeedyTable
      metadata: {name: actions, namespace: default}
      spec:
        source: {location: "s3://logs/actions/dt={yyyy-MM-dd}/"}
        startFrom: "2021-05-29"
        table:
          location: s3://warehouse/actions
          columns: [{name: user_id, type: bigint}]
      """;

  private Dependent() {}

  private static HiveSpeedyTableSpec built() {
    return HiveSpeedyTableSpecBuilder.builder()
        .source(SourceSpecBuilder.builder().location("s3://logs/actions/dt={yyyy-MM-dd}/").build())
        .startFrom("2021-05-29")
        .table(
            TableSpecBuilder.builder()
                .location("s3://warehouse/actions")
                .columns(
                    List.of(ColumnSpecBuilder.builder().name("user_id").type("bigint").build()))
                .build())
        .build();
  }

  public static void main(String[] args) {
    var serialization = new KubernetesSerialization();
    HiveSpeedyTable resource = serialization.unmarshal(RESOURCE, HiveSpeedyTable.class);
    Tables.check(resource);
    if (!built().equals(resource.getSpec())) {
      throw new AssertionError("The builders gave another spec:\n" + built());
    }
    String written = serialization.asYaml(resource);
    if (!written.contains("user_id")) {
      throw new AssertionError("The column was lost:\n" + written);
    }
  }
}
