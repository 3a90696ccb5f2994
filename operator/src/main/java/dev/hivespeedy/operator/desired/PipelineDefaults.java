package dev.hivespeedy.operator.desired;

import dev.hivespeedy.api.internal.LogFormat;
import java.util.List;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;

/** The operator's defaults for every table that does not override them. */
public record PipelineDefaults(
    String image,
    String pullPolicy,
    List<String> pullSecrets,
    String serviceAccount,
    FlinkVersion flinkVersion,
    LogFormat logFormat) {}
