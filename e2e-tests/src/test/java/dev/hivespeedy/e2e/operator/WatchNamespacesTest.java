package dev.hivespeedy.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WatchNamespacesTest {
  @Test
  void theOperatorWorksInTheNamedNamespacesWithRolesAlone() throws Exception {
    ControlPlane cluster = ControlPlane.shared();
    List.of("red", "green", "unwatched").forEach(cluster::createNamespace);
    try (var operator =
        new Installation(
            cluster, "confined", "watchNamespaces={red,green}", "jobNamespaces={red,green}")) {
      operator.watchers().answer("actions", "{\"periods\": []}");
      TestTable ignored = new TestTable(cluster.admin(), "unwatched", "actions").create();

      for (String namespace : List.of("red", "green")) {
        TestTable table = new TestTable(cluster.admin(), namespace, "actions").create();
        table.reportJobs("RUNNING");
        table.awaitReason("Running");
      }

      assertThat(ignored.status()).isNull();
      assertThat(cluster.admin().rbac().clusterRoles().withName("confined-operator").get())
          .isNull();
    }
  }
}
