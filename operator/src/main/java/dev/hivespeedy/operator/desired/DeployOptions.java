package dev.hivespeedy.operator.desired;

import dev.hivespeedy.api.UpgradeMode;
import java.util.Optional;

/**
 * The fields of a FlinkDeployment that depend on the job's state, not on the table's spec.
 *
 * @param initialSavepoint the Flink operator reads this only when it first starts the job
 */
public record DeployOptions(
    Optional<JobTransition> transition, UpgradeMode mode, Optional<String> initialSavepoint) {}
