package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.table.LiveSetting;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;

/** Splits a spec, as the user wrote it, by how a change to each field reaches the pipeline. */
record WrittenSpec(ObjectNode spec) {
  private static final String FLINK = "flink";
  private static final String SUSPEND = "suspend";

  /** Builds the mounted file without operator-only fields, which an older image may reject. */
  ObjectNode file(HasMetadata table) {
    ObjectNode file = spec.objectNode();
    file.put("apiVersion", table.getApiVersion()).put("kind", table.getKind());
    file.putObject("metadata")
        .put("name", table.getMetadata().getName())
        .put("namespace", table.getMetadata().getNamespace())
        .putObject("annotations")
        .put(LiveSetting.ID, settingsId());
    ObjectNode forJobs = spec.deepCopy();
    forJobs.remove(SUSPEND);
    forJobs
        .withObjectProperty(FLINK)
        .retain("stateLocation", "checkpointInterval", Job.INGEST.word(), Job.CONVERT.word());
    return file.set("spec", forJobs);
  }

  String settingsId() {
    return Digest.of(spec.deepCopy().retain(LiveSetting.fields()));
  }

  /** Returns the fields that jobs read only at startup and that are not in the FlinkDeployment. */
  ObjectNode readAtStart() {
    return withoutLiveFields().without(FLINK);
  }

  /** Returns the fields in which a change calls for a new {@link CheckPod}. */
  ObjectNode checkedFields() {
    ObjectNode fields = withoutLiveFields();
    fields.withObjectProperty(FLINK).retain("image", "podTemplate", "serviceAccount");
    return fields;
  }

  /** Returns the fields in which a change restarts the job. */
  ObjectNode restartFields(Job job) {
    ObjectNode fields = withoutLiveFields();
    fields
        .withObjectProperty(FLINK)
        .remove(List.of("savepoints", "upgradeMode", "upgradeTimeout", job.other().word()));
    return fields;
  }

  private ObjectNode withoutLiveFields() {
    return spec.deepCopy().remove(LiveSetting.fields()).without(SUSPEND);
  }
}
