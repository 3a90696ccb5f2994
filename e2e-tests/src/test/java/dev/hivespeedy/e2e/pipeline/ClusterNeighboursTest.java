package dev.hivespeedy.e2e.pipeline;

import static dev.hivespeedy.e2e.pipeline.Kubectl.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two tables of different kinds under one operator. */
@Tag("cluster")
class ClusterNeighboursTest {
  @TempDir Path folder;

  @AfterEach
  void delete() {
    System.out.print(kubectl("get", "hst"));
    kubectl("delete", "hst", "--all", "--timeout=5m");
  }

  @Test
  void twoTablesRunSideBySide() throws Exception {
    Input input = Input.appLogs(4, 2000, 10);
    Site orc = small("orc", input).set("table.format", "ORC");
    Site iceberg =
        small("iceberg", input).set("table.format", "Iceberg").set("table.compression", "Zstd");

    for (Site site : List.of(orc, iceberg)) {
      site.upload("first", input.slice(0, 3));
      kubectl("apply", "-f", site.file().toString());
    }
    kubectl("wait", "--for=condition=Ready", "hst/orc", "hst/iceberg", "--timeout=10m");
    for (Site site : List.of(orc, iceberg)) {
      Applied.awaitCommitted(site, 3);
      site.upload("late", input.slice(3, 4));
    }

    for (Site site : List.of(orc, iceberg)) {
      Applied.awaitCommitted(site, 4);
      assertThat(site.onPeriod("verify").expect(0).out()).contains("reads 8,000 rows");
    }
    new Rows(input).assertIn(orc, Rows.WHOLE);
    assertThat(kubectl("get", "hst", "-o", "jsonpath={.items[*].status.conditions[0].status}"))
        .isEqualTo("True True");
  }

  private Site small(String name, Input input) throws IOException {
    String size = "{parallelism: 1, cpu: 0.1, memory: 1Gi}";
    return Applied.small(new Site(Site.Kind.MINIO, folder.resolve(name), input).named(name))
        .site()
        .set("lateFiles.batchInterval", "1s")
        .set("flink.ingest", size)
        .set("flink.convert", size);
  }
}
