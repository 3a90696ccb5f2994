package dev.hivespeedy.table;

import static java.util.Map.entry;

import dev.hivespeedy.api.FlinkSpec;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code spec.flink}. It also refuses settings that Flink or its operator would refuse or
 * ignore, since they would report them only after an upgrade has stopped the job, or never.
 */
record FlinkReader(Problems problems, LocationParser locations) {
  private static final String PATH = "spec.flink.";
  private static final long LEAST_MEBIBYTES = 512;

  /** Metaspace, the JVM's overhead, the framework's heap and off-heap, and network buffers. */
  private static final long FLINKS_OWN_MEBIBYTES = 256 + 192 + 128 + 128 + 64;

  private static final Pattern RESIZES_FLINKS_OWN =
      Pattern.compile(
          "taskmanager\\.memory\\.(jvm-metaspace|jvm-overhead|framework|network)\\..+"
              + "|taskmanager\\.network\\.memory\\.(fraction|min|max)");

  /** In {@code flink-conf.yaml} an option is one line, and a comment may start anywhere in it. */
  private static final Pattern END_OF_OPTION = Pattern.compile("[#\\r\\n]");

  private static final String NAME = "the resource's name and namespace";
  private static final String PARALLELISM = ofEachJob("parallelism");

  /** The options that a table cannot set, each with the field that decides its value. */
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
          // The jobs divide their work by the parallelism in the resource, so Flink must use the
          // same.
          entry("pipeline.jobvertex-parallelism-overrides", PARALLELISM),
          entry("job.autoscaler.enabled", PARALLELISM));

  /**
   * With these options, the Flink operator would roll back or restart a job behind our operator's
   * back.
   */
  private static final Set<String> INTERFERING =
      Set.of(
          "kubernetes.operator.deployment.rollback.enabled",
          "kubernetes.operator.job.restart.failed");

  Table.Flink read(FlinkSpec spec, Location state) {
    problems.optional("spec.flink.serviceAccount", spec.serviceAccount(), FieldParsers::objectName);
    problems.duration("spec.flink.upgradeTimeout", spec.upgradeTimeout(), "1s");
    FlinkSpec.Restore restore = spec.savepoints().restore();
    problems.optional("spec.flink.savepoints.restore.ingest", restore.ingest(), locations::folder);
    problems.optional(
        "spec.flink.savepoints.restore.convert", restore.convert(), locations::folder);
    problems.duration("spec.flink.savepoints.interval", spec.savepoints().interval(), "1s");
    problems.count(
        "spec.flink.savepoints.keep", spec.savepoints().keep(), FlinkSpec.Savepoints.MOST_KEPT);
    new TreeMap<>(spec.configuration()).forEach(this::checkOption);
    boolean resized =
        spec.configuration().keySet().stream().anyMatch(RESIZES_FLINKS_OWN.asMatchPredicate());
    checkResources("spec.flink.ingest", spec.ingest(), resized);
    checkResources("spec.flink.convert", spec.convert(), resized);
    return new Table.Flink(
        state,
        problems.duration(
            "spec.flink.checkpointInterval",
            spec.checkpointInterval(),
            TableReader.SHORTEST_INTERVAL),
        spec.ingest().parallelism(),
        spec.convert().parallelism());
  }

  /**
   * Refuses SSE-KMS over plain HTTP. On Kubernetes, Flink's S3 plugin would fail at every
   * checkpoint.
   */
  static void requireUsableByPlugin(Table.S3 s3) {
    URI endpoint = s3.endpoint();
    boolean plainHttp = endpoint != null && "http".equalsIgnoreCase(endpoint.getScheme());
    if (plainHttp && s3.encryption() instanceof Table.SseKms) {
      throw new InvalidTableException(
          "spec.s3.encryption.type",
          "is SSE-KMS, which Flink asks for only over HTTPS; use an https:// endpoint, or"
              + " remove spec.s3.encryption and make the key the bucket's default");
    }
  }

  private void checkResources(String path, FlinkSpec.Job job, boolean resized) {
    problems.count(path + ".parallelism", job.parallelism(), FlinkSpec.Job.MOST_TASKS);
    problems.number(path + ".cpu", job.cpu(), FlinkSpec.Job.FEWEST_CORES, FlinkSpec.Job.MOST_CORES);
    long mebibytes =
        problems.size(path + ".memory", job.memory(), LEAST_MEBIBYTES + "Mi", "1Ti") >> 20;
    if (!resized && mebibytes >= LEAST_MEBIBYTES && mebibytes < FLINKS_OWN_MEBIBYTES) {
      problems.add(
          path + ".memory",
          "is less than the %dMi that Flink sets aside in a TaskManager; give 1Gi or more"
              .formatted(FLINKS_OWN_MEBIBYTES));
    }
  }

  private void checkOption(String option, @Nullable String value) {
    String path = Credentials.CONFIGURATION + "." + MessageText.oneLine(option);
    if (END_OF_OPTION.matcher((option + ": " + value).stripTrailing()).find()) {
      problems.add(path, "has a # or a line break, where Flink would cut it off; take that out");
    } else if (RESERVED.containsKey(option)) {
      problems.add(path, "cannot be set, since it follows " + RESERVED.get(option) + "; remove it");
    } else if (INTERFERING.contains(option)) {
      problems.add(path, "must stay off, since only Hive Speedy may restart these jobs; remove it");
    }
  }

  private static String ofEachJob(String field) {
    return "%1$singest.%2$s and %1$sconvert.%2$s".formatted(PATH, field);
  }
}
