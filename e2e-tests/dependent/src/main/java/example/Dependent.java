package example;

import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.table.Tables;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** Reads, checks and writes a resource, as a program with a Kubernetes client would. */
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

  public static void main(String[] args) {
    var serialization = new KubernetesSerialization();
    HiveSpeedyTable resource = serialization.unmarshal(RESOURCE, HiveSpeedyTable.class);
    Tables.check(resource);
    String written = serialization.asYaml(resource);
    if (!written.contains("user_id")) {
      throw new AssertionError("The column was lost:\n" + written);
    }
  }
}
