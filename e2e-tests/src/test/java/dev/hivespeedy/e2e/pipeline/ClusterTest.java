package dev.hivespeedy.e2e.pipeline;

import static dev.hivespeedy.e2e.pipeline.Kubectl.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Published;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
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
    theJobsExportWhatTheRulesAndDocsName();
    assertThat(kubectl("logs", "deployment/events-ingest"))
        .contains(" INFO  [default/events] ")
        .doesNotContain("Triggering checkpoint", "Completed checkpoint", "/chk-");
    System.out.print(kubectl("get", "hst"));
    System.out.println(site.success().orElseThrow());

    kubectl("delete", "hst/events");
    site.onPeriod("verify").expect(0);
  }

  /** Off the cluster these names come from {@code speedy run}, and not from Flink's reporter. */
  private static void theJobsExportWhatTheRulesAndDocsName() throws IOException {
    String targets =
        "jsonpath={range .items[*]}{.metadata.name}:{.spec.containers[0].ports[?(@.name=='metrics')].containerPort} {end}";
    List<String> samples =
        Stream.of(kubectl("get", "pods", "-l", "hivespeedy.dev/job", "-o", targets).split(" "))
            .map(pod -> "/api/v1/namespaces/default/pods/" + pod + "/proxy/metrics")
            .flatMap(route -> kubectl("get", "--raw", route).lines())
            .filter(line -> !line.startsWith("#"))
            .toList();

    assertThat(samples)
        .allMatch(
            line -> line.contains("namespace=\"default\"") && line.contains("table=\"events\""))
        .anyMatch(
            line ->
                line.contains("speedy_records_read_total") && line.contains("job_name=\"ingest\""))
        .noneMatch(line -> line.contains("job_id="))
        .extracting(line -> line.substring(0, line.indexOf('{')))
        .containsAll(
            Published.metrics().stream().filter(name -> name.startsWith("flink_")).toList());
  }
}
