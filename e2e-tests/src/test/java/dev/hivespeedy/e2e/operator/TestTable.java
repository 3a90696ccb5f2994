package dev.hivespeedy.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.api.HiveSpeedyTableStatus;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** One table, as its user and the Flink operator would handle it. */
record TestTable(KubernetesClient client, String namespace, String name) {
  static ConditionFactory soon() {
    return await().atMost(Duration.ofSeconds(30));
  }

  TestTable create() {
    return create("");
  }

  /** {@code moreSpec} is YAML with further fields of the spec. */
  TestTable create(String moreSpec) {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: %s}
        spec:
          source: {location: "s3://logs/dt={yyyy-MM-dd}/"}
          table:
            location: s3://warehouse/actions
            columns: [{name: user_id, type: bigint}]
        """
                .formatted(name)
            + moreSpec.indent(2);
    client
        .genericKubernetesResources("hivespeedy.dev/v1alpha1", "HiveSpeedyTable")
        .inNamespace(namespace)
        .resource(
            client.getKubernetesSerialization().unmarshal(yaml, GenericKubernetesResource.class))
        .fieldManager("user")
        .serverSideApply();
    return this;
  }

  Resource<HiveSpeedyTable> resource() {
    return client.resources(HiveSpeedyTable.class).inNamespace(namespace).withName(name);
  }

  Resource<GenericKubernetesResource> deployment(String job) {
    return client
        .genericKubernetesResources("flink.apache.org/v1beta1", "FlinkDeployment")
        .inNamespace(namespace)
        .withName(name + "-" + job);
  }

  String mountedFile() {
    var configMap = client.configMaps().inNamespace(namespace).withName(name + "-table").get();
    return configMap.getData().get("table.yaml");
  }

  HiveSpeedyTableStatus status() {
    return resource().get().getStatus();
  }

  void edit(String yaml) {
    merge(resource(), yaml);
  }

  void merge(Resource<?> target, String yaml) {
    target.patch(PatchContext.of(PatchType.JSON_MERGE), json(yaml));
  }

  /** Waits until the Ready condition describes the newest spec and has this reason. */
  Condition awaitReason(String reason) {
    soon()
        .untilAsserted(
            () -> {
              HiveSpeedyTable table = resource().get();
              long generation = table.getMetadata().getGeneration();
              assertThat(table.getStatus()).isNotNull();
              assertThat(table.getStatus().observedGeneration()).isEqualTo(generation);
              Condition ready = table.getStatus().conditions().get(0);
              assertThat(ready.getObservedGeneration()).isEqualTo(generation);
              assertThat(ready.getReason()).as(ready.getMessage()).isEqualTo(reason);
            });
    return status().conditions().get(0);
  }

  /** Writes what Flink operator 1.7 does once both jobs have reached this state. */
  void reportJobs(String state) {
    for (String job : List.of("convert", "ingest")) {
      soon().until(() -> deployment(job).get() != null);
      reportJob(
          job,
          """
          jobManagerDeploymentStatus: READY
          jobStatus: {state: %s}
          error: ""
          reconciliationStatus:
            state: DEPLOYED
            lastReconciledSpec: '{"resource_metadata":{"metadata":{"generation":%d}}}'
          """
              .formatted(state, deployment(job).get().getMetadata().getGeneration()));
    }
  }

  void reportJob(String job, String status) {
    deployment(job)
        .subresource("status")
        .patch(PatchContext.of(PatchType.JSON_MERGE), json("status:\n" + status.indent(2)));
  }

  private String json(String yaml) {
    var serialization = client.getKubernetesSerialization();
    return serialization.asJson(serialization.unmarshal(yaml, Map.class));
  }
}
