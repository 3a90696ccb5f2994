package dev.hivespeedy.e2e.pipeline;

import static dev.hivespeedy.e2e.pipeline.Kubectl.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Needs the cluster of {@code e2e-tests/cluster/run}, with the chart installed. */
@Tag("cluster")
class ClusterTest {
  @TempDir Path folder;

  @Test
  void anAppliedTableCommitsItsDay() throws Exception {
    Input input = Edits.load();
    var site =
        new Site(Site.Kind.MINIO, folder, input)
            .set("s3.credentialsSecret", "s3-keys")
            .set("flink.ingest", "{parallelism: 2, cpu: 0.1, memory: 1Gi}")
            .set("flink.convert", "{parallelism: 2, cpu: 0.1, memory: 1Gi}");
    var day = new NotifiedDay(site, input);

    kubectl("apply", "-f", site.file().toString());
    kubectl("wait", "--for=condition=Ready", "hst/events", "--timeout=8m");
    assertThat(kubectl("get", "flinkdeployments", "-o", "name").lines())
        .containsExactly(
            "flinkdeployment.flink.apache.org/events-convert",
            "flinkdeployment.flink.apache.org/events-ingest");
    assertThat(kubectl("get", "deployment/events-convert", "-o", "jsonpath={..containers[*].name}"))
        .contains("watcher");
    String pods = kubectl("get", "pods", "-o", "name");

    day.deliver();
    kubectl("apply", "-f", site.file().toString());
    day.assertCommitted(Edits.NAMESPACES);

    assertThat(site.success().orElseThrow().get("rows").asInt()).isEqualTo(Edits.ROWS);
    assertThat(kubectl("get", "pods", "-o", "name"))
        .as("a new wait restarts nothing")
        .isEqualTo(pods);
    String committed = "--for=jsonpath={.status.lastCommittedPeriod}=" + site.day();
    kubectl("wait", committed, "hst/events", "--timeout=2m");
    System.out.print(kubectl("get", "hst"));
    System.out.println(site.success().orElseThrow());

    kubectl("delete", "hst/events");
    site.onPeriod("verify").expect(0);
  }
}
