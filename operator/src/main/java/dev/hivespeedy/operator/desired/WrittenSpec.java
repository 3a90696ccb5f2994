package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.internal.LiveSettings;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;

/** A spec as its user wrote it, divided by the route on which a change reaches the pipeline. */
record WrittenSpec(ObjectNode spec) {
  private static final String FLINK = "flink";
  private static final String SUSPEND = "suspend";

  /** The mounted file. It leaves out the operator's fields, which an older image may not know. */
  ObjectNode file(HasMetadata table) {
    ObjectNode file = spec.objectNode();
    file.put("apiVersion", table.getApiVersion()).put("kind", table.getKind());
    file.putObject("metadata")
        .put("name", table.getMetadata().getName())
        .put("namespace", table.getMetadata().getNamespace())
        .putObject("annotations")
        .put(LiveSettings.ID, settingsId());
    ObjectNode forJobs = spec.deepCopy();
    forJobs.remove(SUSPEND);
    forJobs
        .withObjectProperty(FLINK)
        .retain("stateLocation", "checkpointInterval", Job.INGEST.word(), Job.CONVERT.word());
    return file.set("spec", forJobs);
  }

  String settingsId() {
    return Digest.of(spec.deepCopy().retain(LiveSettings.FIELDS));
  }

  /** What running jobs do not read afresh, and a FlinkDeployment does not say by itself. */
  ObjectNode readAtStart() {
    return withoutLiveFields().without(FLINK);
  }

  /** The fields whose change restarts the job. */
  ObjectNode restarting(Job job) {
    ObjectNode fields = withoutLiveFields();
    fields
        .withObjectProperty(FLINK)
        .remove(List.of("savepoints", "upgradeMode", "upgradeTimeout", job.other().word()));
    return fields;
  }

  private ObjectNode withoutLiveFields() {
    return spec.deepCopy().remove(LiveSettings.FIELDS).without(SUSPEND);
  }
}
