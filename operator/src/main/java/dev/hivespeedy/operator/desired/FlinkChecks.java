package dev.hivespeedy.operator.desired;

import static java.util.Map.entry;

import dev.hivespeedy.api.FlinkSpec;
import dev.hivespeedy.table.ByteSizes;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Finds what Flink or its operator would refuse or ignore. They would tell of it, if at all, only
 * once an upgrade has begun.
 */
final class FlinkChecks {
  private static final String PATH = "spec.flink.";

  /** Metaspace, the JVM's overhead, the framework's heap and off-heap, and network buffers. */
  private static final long FLINKS_OWN_MEBIBYTES = 256 + 192 + 128 + 128 + 64;

  private static final Pattern RESIZES_FLINKS_OWN =
      Pattern.compile("taskmanager\\.memory\\.(jvm-metaspace|jvm-overhead|framework|network)\\..+");

  /** In {@code flink-conf.yaml} an option is one line, and a comment may start anywhere in it. */
  private static final Pattern END_OF_OPTION = Pattern.compile("[#\\r\\n]");

  private static final String NAME = "the resource's name and namespace";
  private static final String PARALLELISM = ofEachJob("parallelism");

  /** Options that a table cannot set, each with what decides in its place. */
  private static final Map<String, String> RESERVED =
      Map.ofEntries(
          // The Flink operator forbids these,
          entry("kubernetes.cluster-id", NAME),
          entry("kubernetes.namespace", NAME),
          entry("high-availability.cluster-id", NAME),
          // and it or the job overwrites these.
          entry("kubernetes.container.image", PATH + "image"),
          entry("kubernetes.container.image.ref", PATH + "image"),
          entry("kubernetes.container.image.pull-policy", PATH + "imagePullPolicy"),
          entry("kubernetes.service-account", PATH + "serviceAccount"),
          entry("kubernetes.taskmanager.cpu.amount", ofEachJob("cpu")),
          entry("taskmanager.memory.process.size", ofEachJob("memory")),
          entry("execution.checkpointing.interval", PATH + "checkpointInterval"),
          entry("parallelism.default", PARALLELISM),
          // The jobs deal out their work by the table's parallelism.
          entry("pipeline.jobvertex-parallelism-overrides", PARALLELISM),
          entry("job.autoscaler.enabled", PARALLELISM),
          // Flink 1.20's name for an option of ours. Savepoints there would never be listed.
          entry("execution.checkpointing.savepoint-dir", PATH + "stateLocation"));

  private FlinkChecks() {}

  static List<Problem> problems(FlinkSpec flink) {
    List<Problem> problems = new ArrayList<>(ofPodTemplate(flink));
    new TreeMap<>(flink.configuration())
        .forEach((option, value) -> ofOption(option, value).ifPresent(problems::add));
    if (flink.configuration().keySet().stream().noneMatch(RESIZES_FLINKS_OWN.asMatchPredicate())) {
      ofMemory(Job.INGEST, flink.ingest()).ifPresent(problems::add);
      ofMemory(Job.CONVERT, flink.convert()).ifPresent(problems::add);
    }
    return problems;
  }

  /** The CRD lets any object through as a pod template. */
  private static List<Problem> ofPodTemplate(FlinkSpec flink) {
    try {
      if (flink.podTemplate() != null) {
        Binding.bind(PATH + "podTemplate", flink.podTemplate(), PodTemplateSpec.class);
      }
      return List.of();
    } catch (InvalidTableException e) {
      return e.problems();
    }
  }

  private static Optional<Problem> ofOption(String option, String value) {
    String path = PATH + "configuration." + option;
    if (END_OF_OPTION.matcher((option + ": " + value).stripTrailing()).find()) {
      return Optional.of(
          new Problem(
              path, "has a # or a line break, where Flink would cut it off; take that out"));
    }
    return Optional.ofNullable(RESERVED.get(option))
        .map(
            source ->
                new Problem(path, "cannot be set, since it follows " + source + "; remove it"));
  }

  private static Optional<Problem> ofMemory(Job job, FlinkSpec.Job size) {
    try {
      if (ByteSizes.parse(size.memory()) >> 20 >= FLINKS_OWN_MEBIBYTES) {
        return Optional.empty();
      }
    } catch (IllegalArgumentException toldByTheTablesOwnCheck) {
      return Optional.empty();
    }
    return Optional.of(
        new Problem(
            PATH + job.word() + ".memory",
            "is less than the %dMi that Flink sets aside in a TaskManager; give 1Gi or more"
                .formatted(FLINKS_OWN_MEBIBYTES)));
  }

  private static String ofEachJob(String field) {
    return "%1$singest.%2$s and %1$sconvert.%2$s".formatted(PATH, field);
  }
}
