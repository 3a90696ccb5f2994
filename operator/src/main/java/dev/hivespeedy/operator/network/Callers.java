package dev.hivespeedy.operator.network;

import java.util.List;

/**
 * The workloads in the cluster that need access to one table's ports.
 *
 * @param flinkOperators only those whose service account may change the table's FlinkDeployments
 * @param isWholeCluster false if the operator could not search some namespaces
 */
public record Callers(
    List<Workload> flinkOperators, List<Workload> prometheuses, boolean isWholeCluster) {}
