package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
    kubectl("wait", "--for=delete", "flinkdeployments", "--all", "--timeout=3m");
    site.onPeriod("verify").expect(0);
  }

  private static String kubectl(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("kubectl"));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s printed:%n%s", command, output).isZero();
    return output;
  }
}
