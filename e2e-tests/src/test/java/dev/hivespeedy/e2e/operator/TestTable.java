package dev.hivespeedy.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.api.HiveSpeedyTableStatus;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ConditionFactory;

/** One table, as its user, the Flink operator and the kubelet would handle it. */
record TestTable(KubernetesClient client, String namespace, String name) {
  static final List<String> JOBS = List.of("convert", "ingest");

  static ConditionFactory soon() {
    return await()
        .atMost(Duration.ofSeconds(30))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(100));
  }

  static MixedOperation<
          GenericKubernetesResource,
          GenericKubernetesResourceList,
          Resource<GenericKubernetesResource>>
      tables(KubernetesClient client) {
    return client.genericKubernetesResources("hivespeedy.dev/v1alpha1", "HiveSpeedyTable");
  }

  static MixedOperation<
          GenericKubernetesResource,
          GenericKubernetesResourceList,
          Resource<GenericKubernetesResource>>
      deployments(KubernetesClient client) {
    return client.genericKubernetesResources("flink.apache.org/v1beta1", "FlinkDeployment");
  }

  TestTable create() {
    return create("");
  }

  /** {@code moreSpec} is YAML with further fields of the spec. */
  TestTable create(String moreSpec) {
    return createAt(location(), moreSpec);
  }

  TestTable createAt(String location, String moreSpec) {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: %s}
        spec:
          source: {location: "s3://logs/dt={yyyy-MM-dd}/"}
          table:
            location: %s
            columns: [{name: user_id, type: bigint}]
        """
                .formatted(name, location)
            + moreSpec.indent(2);
    tables(client)
        .inNamespace(namespace)
        .resource(
            client.getKubernetesSerialization().unmarshal(yaml, GenericKubernetesResource.class))
        .fieldManager("user")
        .serverSideApply();
    return this;
  }

  String location() {
    return "s3://warehouse/" + namespace + "/" + name;
  }

  Resource<HiveSpeedyTable> resource() {
    return client.resources(HiveSpeedyTable.class).inNamespace(namespace).withName(name);
  }

  Resource<GenericKubernetesResource> deployment(String job) {
    return deployments(client).inNamespace(namespace).withName(name + "-" + job);
  }

  /** A field of the job's FlinkDeployment; empty if either is absent. */
  String field(String job, String pointer) {
    GenericKubernetesResource live = deployment(job).get();
    return live == null ? "" : tree(live).at(pointer).asText();
  }

  void awaitField(String job, String pointer, String value) {
    soon().untilAsserted(() -> assertThat(field(job, pointer)).as(job + pointer).isEqualTo(value));
  }

  /** What changes if a job is to restart. */
  List<String> generations() {
    return JOBS.stream()
        .map(job -> field(job, "/metadata/uid") + " " + field(job, "/metadata/generation"))
        .toList();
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
    return awaitCondition("Ready", reason);
  }

  Condition awaitCondition(String type, String reason) {
    return soon()
        .until(
            () -> {
              HiveSpeedyTable table = resource().get();
              Long generation = table.getMetadata().getGeneration();
              return table.getStatus() == null
                  ? List.<Condition>of()
                  : table.getStatus().conditions().stream()
                      .filter(
                          each ->
                              each.getType().equals(type)
                                  && each.getObservedGeneration().equals(generation))
                      .toList();
            },
            found -> found.stream().anyMatch(each -> each.getReason().equals(reason)))
        .get(0);
  }

  /** Oldest first, each as its reason and message. */
  List<String> events() {
    return client
        .v1()
        .events()
        .inNamespace(namespace)
        .withField("involvedObject.name", name)
        .list()
        .getItems()
        .stream()
        .sorted(
            Comparator.comparing(
                (Event event) -> Long.parseLong(event.getMetadata().getResourceVersion())))
        .map(event -> event.getReason() + ": " + event.getMessage())
        .toList();
  }

  String awaitEvent(String start) {
    return soon()
        .until(
            () -> events().stream().filter(event -> event.startsWith(start)).toList(),
            found -> !found.isEmpty())
        .get(0);
  }

  void deployBoth() {
    JOBS.forEach(this::deploy);
  }

  /** Writes what Flink operator 1.7 does once the job's newest spec runs, or is suspended. */
  void deploy(String job) {
    deploy(job, "READY");
  }

  void deploy(String job, String jobManager) {
    JsonNode live = tree(soon().until(() -> deployment(job).get(), found -> found != null));
    boolean suspend = live.at("/spec/job/state").asText().equals("suspended");
    reportJob(
        job,
        """
        lifecycleState: %s
        jobManagerDeploymentStatus: %s
        jobStatus: {state: %s, jobId: "%s"}
        error: ""
        reconciliationStatus:
          state: DEPLOYED
          reconciliationTimestamp: %d
          lastStableSpec: "{}"
          lastReconciledSpec: '{"spec":{"job":{"upgradeMode":"%s"}},"resource_metadata":{"metadata":{"generation":%s}}}'
        """
            .formatted(
                suspend ? "SUSPENDED" : "STABLE",
                jobManager,
                suspend ? "FINISHED" : "RUNNING",
                "a".repeat(32),
                System.currentTimeMillis(),
                live.at("/spec/job/upgradeMode").asText(),
                live.at("/metadata/generation")));
  }

  void reportJob(String job, String status) {
    deployment(job)
        .subresource("status")
        .patch(PatchContext.of(PatchType.JSON_MERGE), json("status:\n" + status.indent(2)));
  }

  /** A pod as Flink would make it of the convert job's template for this role. */
  Pod pod(String role) {
    JsonNode template = tree(deployment("convert").get()).at("/spec/" + role + "/podTemplate");
    Pod pod = client.getKubernetesSerialization().convertValue(template, Pod.class);
    pod.getMetadata().setNamespace(namespace);
    pod.getMetadata().setName(name + "-pod");
    PodSpec spec = pod.getSpec();
    spec.getContainers().get(0).setImage(field("convert", "/spec/image"));
    spec.setServiceAccountName(field("convert", "/spec/serviceAccount"));
    return pod;
  }

  /** Makes the convert job's JobManager pod, with a container that waits for this reason. */
  Resource<Pod> stuckPod(String reason, String message) {
    Resource<Pod> pod = client.resource(client.resource(pod("jobManager")).create());
    String status =
        """
        status:
          containerStatuses:
            - {name: flink-main-container, image: "%s", state: {waiting: {reason: %s, message: '%s'}}}
        """
            .formatted(field("convert", "/spec/image"), reason, message);
    pod.subresource("status").patch(PatchContext.of(PatchType.JSON_MERGE), json(status));
    return pod;
  }

  List<Pod> checkPods() {
    return client
        .pods()
        .inNamespace(namespace)
        .withLabels(Map.of("hivespeedy.dev/table", name, "hivespeedy.dev/job", "check"))
        .list()
        .getItems();
  }

  /** Writes the states of the check's container, as the kubelet would. */
  void reportCheck(String states) {
    assertThat(checkPods()).hasSize(1);
    String status = "status: {containerStatuses: [{name: check, %s}]}".formatted(states);
    client
        .resource(checkPods().get(0))
        .subresource("status")
        .patch(PatchContext.of(PatchType.JSON_MERGE), json(status));
  }

  private JsonNode tree(Object value) {
    return client.getKubernetesSerialization().convertValue(value, JsonNode.class);
  }

  private String json(String yaml) {
    var serialization = client.getKubernetesSerialization();
    return serialization.asJson(serialization.unmarshal("---\n" + yaml, Map.class));
  }
}
