package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.desired.Ports;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.network.Callers;
import dev.hivespeedy.operator.network.NetworkSettings;
import dev.hivespeedy.operator.network.TablePolicy;
import dev.hivespeedy.operator.network.Workload;
import java.util.ArrayList;
import java.util.List;

/** Collects the inputs of a table's NetworkPolicy. */
record PolicyInputs(NetworkSettings settings, WorkloadWatch workloads, FlinkOperatorCheck rights) {

  TablePolicy of(TableResource table, Ports ports) throws RefusedException {
    // Read this first. If a listing finished in between, an incomplete list would pass as complete.
    boolean isWholeCluster = workloads.coverWholeCluster();
    List<Workload> flinkOperators = new ArrayList<>();
    List<Workload> prometheuses = new ArrayList<>();
    for (Workload workload : workloads.all()) {
      if (workload.role() == Workload.Role.PROMETHEUS) {
        prometheuses.add(workload);
      } else if (rights.mayChangeJobs(workload, table.getMetadata().getNamespace())) {
        flinkOperators.add(workload);
      }
    }
    return new TablePolicy(
        settings, new Callers(flinkOperators, prometheuses, isWholeCluster), ports);
  }
}
