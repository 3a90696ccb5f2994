package dev.hivespeedy.operator.desired;

import dev.hivespeedy.api.UpgradeMode;
import java.util.Optional;

/**
 * What a FlinkDeployment owes to the job's history rather than to the table.
 *
 * @param initialSavepoint read by the Flink operator only when it first starts the job
 */
public record JobHistory(
    Optional<JobTransition> move, UpgradeMode mode, Optional<String> initialSavepoint) {}
