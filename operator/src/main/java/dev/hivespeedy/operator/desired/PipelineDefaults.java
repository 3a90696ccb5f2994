package dev.hivespeedy.operator.desired;

import dev.hivespeedy.api.internal.LogFormat;
import java.util.List;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;

/** What the installation gives to every table that does not say otherwise. */
public record PipelineDefaults(
    String image,
    String pullPolicy,
    List<String> pullSecrets,
    String serviceAccount,
    FlinkVersion flinkVersion,
    LogFormat logFormat) {}
