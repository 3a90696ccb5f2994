package dev.hivespeedy.operator.desired;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.FlinkSpec;
import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.api.HiveSpeedyTableSpec;
import dev.hivespeedy.api.PullPolicy;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.Tables;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A valid table together with the installation's defaults: all that its children depend on. */
public final class Pipeline {
  /** What running jobs read afresh from the mounted file. */
  private static final List<String> LIVE_FIELDS =
      List.of("startFrom", "lateFiles", "badData", "rebuilds", "latencyObjective");

  /** What a FlinkDeployment says by itself, so that the Flink operator can judge the change. */
  private static final List<String> DEPLOYMENT_FIELDS = List.of("suspend", "flink");

  private final HasMetadata resource;
  private final ObjectNode written;
  private final HiveSpeedyTableSpec spec;
  private final Table table;
  private final PipelineDefaults defaults;

  private Pipeline(
      HasMetadata resource,
      ObjectNode written,
      HiveSpeedyTableSpec spec,
      Table table,
      PipelineDefaults defaults) {
    this.resource = resource;
    this.written = written;
    this.spec = spec;
    this.table = table;
    this.defaults = defaults;
  }

  /**
   * Checks the spec of {@code resource}, given as it was {@code written}.
   *
   * @throws InvalidTableException with every problem
   */
  public static Pipeline of(HasMetadata resource, ObjectNode written, PipelineDefaults defaults) {
    HiveSpeedyTableSpec spec = Binding.bind("spec", written, HiveSpeedyTableSpec.class);
    var typed = new HiveSpeedyTable();
    typed.setMetadata(resource.getMetadata());
    typed.setSpec(spec);
    List<Problem> problems = new ArrayList<>(podTemplateProblems(spec.flink()));
    try {
      Table table = Tables.check(typed);
      if (problems.isEmpty()) {
        return new Pipeline(resource, written, spec, table, defaults);
      }
    } catch (InvalidTableException e) {
      problems.addAll(0, e.problems());
    }
    throw new InvalidTableException(problems);
  }

  /** The CRD lets any object through as a pod template. */
  private static List<Problem> podTemplateProblems(FlinkSpec flink) {
    try {
      if (flink.podTemplate() != null) {
        Binding.bind("spec.flink.podTemplate", flink.podTemplate(), PodTemplateSpec.class);
      }
      return List.of();
    } catch (InvalidTableException e) {
      return e.problems();
    }
  }

  /** In the order to apply them: a restarted pod must find the new table already there. */
  public List<Child> children() {
    return List.of(configMap(), watcherService(), deployment(Job.CONVERT), deployment(Job.INGEST));
  }

  public boolean isSuspended() {
    return spec.suspend();
  }

  private Child configMap() {
    ObjectNode file = written.objectNode();
    file.put("apiVersion", resource.getApiVersion()).put("kind", resource.getKind());
    file.putObject("metadata")
        .put("name", resource.getMetadata().getName())
        .put("namespace", resource.getMetadata().getNamespace());
    file.set("spec", written);
    return new Child(
        resource,
        ChildKind.CONFIG_MAP,
        names().configMap(),
        Map.of("data", Map.of(PodTemplates.TABLE_FILE_NAME, Json.yaml(file))));
  }

  private Child watcherService() {
    return new Child(
        resource,
        ChildKind.SERVICE,
        names().watcherService(),
        Map.of("spec", Watcher.service(names())));
  }

  private Child deployment(Job job) {
    return new Child(
        resource,
        ChildKind.FLINK_DEPLOYMENT,
        names().deployment(job),
        Map.of("spec", FlinkDeployments.spec(this, job)));
  }

  /** A hash of what the jobs read from the mounted file only when they start. */
  String startupDigest() {
    ObjectNode fields = written.deepCopy().remove(LIVE_FIELDS).remove(DEPLOYMENT_FIELDS);
    fields.put("checkpointMillis", table.flink().checkpointInterval().toMillis());
    return Digest.of(fields);
  }

  Names names() {
    return Names.of(resource.getMetadata().getName());
  }

  HiveSpeedyTableSpec spec() {
    return spec;
  }

  Table table() {
    return table;
  }

  PipelineDefaults defaults() {
    return defaults;
  }

  FlinkSpec.Job size(Job job) {
    return switch (job) {
      case INGEST -> spec.flink().ingest();
      case CONVERT -> spec.flink().convert();
    };
  }

  String image() {
    return requireNonNullElse(spec.flink().image(), defaults.image());
  }

  String pullPolicy() {
    PullPolicy own = spec.flink().imagePullPolicy();
    return own == null ? defaults.pullPolicy() : own.label();
  }

  String serviceAccount() {
    return requireNonNullElse(spec.flink().serviceAccount(), defaults.serviceAccount());
  }
}
