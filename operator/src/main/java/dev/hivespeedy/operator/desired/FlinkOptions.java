package dev.hivespeedy.operator.desired;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.api.CannedAcl;
import dev.hivespeedy.api.FlinkSpec;
import dev.hivespeedy.table.Durations;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.PipelineName;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A job's Flink configuration: ours, then the user's on top. */
final class FlinkOptions {
  /** Starts the options that the Flink operator reads itself. Changing them restarts nothing. */
  static final String OF_OPERATOR = "kubernetes.operator.";

  static final int METRICS_PORT = 9249;

  /** What Flink needs of Java 17. The image's own list is hidden by the Flink operator's mount. */
  private static final List<String> EXPORTED =
      List.of(
          "java.base/sun.net.util",
          "java.rmi/sun.rmi.registry",
          "java.security.jgss/sun.security.krb5");

  private static final List<String> OPENED =
      List.of(
          "java.io",
          "java.lang",
          "java.lang.reflect",
          "java.net",
          "java.nio",
          "java.text",
          "java.time",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "java.util.concurrent.locks",
          "sun.nio.ch");

  private final Map<String, String> options = new TreeMap<>();

  private FlinkOptions() {}

  static Map<String, String> of(DesiredPipeline pipeline, Job job) {
    var flink = new FlinkOptions();
    flink.java17();
    flink.jobManager();
    flink.taskManager(pipeline.size(job));
    flink.state(pipeline.table().flink(), job);
    flink.savepoints(pipeline.spec().flink().savepoints());
    flink.stops(pipeline.isSuspended());
    flink.noInterference();
    flink.access(pipeline.serviceAccount());
    flink.s3Connection(pipeline.table().s3());
    flink.s3Writes(pipeline.table().s3());
    flink.metrics(pipeline.table().pipeline());
    flink.override(pipeline.spec().flink().configuration());
    return flink.options;
  }

  /** A user's value replaces ours under every name, whichever of them the user wrote. */
  private void override(Map<String, String> users) {
    Map<String, String> ours = Map.copyOf(options);
    options.putAll(users);
    for (String option : ours.keySet()) {
      OptionNames.all(option).stream()
          .map(users::get)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(value -> options.put(option, value));
    }
  }

  private void java17() {
    options.put(
        "env.java.default-opts.all",
        Stream.concat(
                EXPORTED.stream().map(name -> "--add-exports=" + name),
                OPENED.stream().map(name -> "--add-opens=java.base/" + name))
            .map(flag -> flag + "=ALL-UNNAMED")
            .collect(joining(" ")));
  }

  /** Not in {@code jobManager.resource}, which the user's configuration could not override. */
  private void jobManager() {
    options.put("jobmanager.memory.process.size", "1024m");
    // It idles once the job runs, but held to a tenth of a core it would take minutes to start.
    options.put("kubernetes.jobmanager.cpu.amount", "0.1");
    options.put("kubernetes.jobmanager.cpu.limit-factor", "20");
  }

  private void taskManager(FlinkSpec.Job size) {
    int slots = Math.max(1, Math.min(size.cpu().intValue(), size.parallelism()));
    options.put("taskmanager.numberOfTaskSlots", Integer.toString(slots));
    // The jobs use only the heap.
    options.put("taskmanager.memory.managed.size", "0");
  }

  private void state(Table.Flink flink, Job job) {
    Location folder = flink.stateLocation().folder(job.word());
    options.put("state.backend.type", "hashmap");
    options.put("execution.checkpointing.storage", "filesystem");
    // Each folder is set under two names. Flink 1.20 prefers the new one, and a Flink operator
    // built on an older Flink knows only the old one.
    String checkpoints = folder.folder("checkpoints").toString();
    options.put("execution.checkpointing.dir", checkpoints);
    options.put("state.checkpoints.dir", checkpoints);
    String savepoints = folder.folder("savepoints").toString();
    options.put("execution.checkpointing.savepoint-dir", savepoints);
    options.put("state.savepoints.dir", savepoints);
    options.put("high-availability.type", "kubernetes");
    options.put("high-availability.storageDir", folder.folder("ha").toString());
    // The job sets this itself, but the Flink operator goes by what it reads here.
    options.put("execution.checkpointing.interval", millis(flink.checkpointInterval()));
  }

  private void savepoints(FlinkSpec.Savepoints savepoints) {
    // From 1.10 on they would be resources of their own, and not in the status that we read.
    options.put(OF_OPERATOR + "snapshot.resource.enabled", "false");
    options.put(OF_OPERATOR + "savepoint.history.max.count", savepoints.keep().toString());
    // Only the count is to decide; by default a savepoint goes after a day.
    options.put(OF_OPERATOR + "savepoint.history.max.age", "3650 d");
    String interval = savepoints.interval();
    if (interval != null) {
      options.put(OF_OPERATOR + "periodic.savepoint.interval", millis(Durations.parse(interval)));
    }
  }

  private void stops(boolean suspended) {
    // A savepoint that hangs must not hold up the upgrade that would cure it.
    options.put(OF_OPERATOR + "job.upgrade.ignore-pending-savepoint", "true");
    // The Flink operator asks a job that has just stopped for its newest state. An answer cached
    // for our poll would name a checkpoint that the stop has deleted, and not the savepoint.
    options.put("rest.cache.checkpoint-statistics.timeout", "0 ms");
    if (suspended) {
      // The JobManager, and the watcher beside it, would outlive their job by a day.
      options.put(OF_OPERATOR + "jm-deployment.shutdown-ttl", "1 s");
    }
  }

  /** These are off unless the Flink operator's installation turns them on for every job. */
  private void noInterference() {
    // A job that the Flink operator put back or rescaled would differ from the mounted file.
    options.put(OF_OPERATOR + "deployment.rollback.enabled", "false");
    options.put("job.autoscaler.enabled", "false");
    // A job that the ledger has turned away would fight another run for the table.
    options.put(OF_OPERATOR + "job.restart.failed", "false");
    // A job that waits out an outage of S3 would count as unhealthy, and be deployed anew.
    options.put(OF_OPERATOR + "cluster.health-check.enabled", "false");
  }

  /** The Flink operator's defaults must neither publish Flink's API nor swap the pods' account. */
  private void access(String serviceAccount) {
    options.put("kubernetes.rest-service.exposed.type", "ClusterIP");
    options.put("web.submit.enable", "false");
    options.put("web.cancel.enable", "false");
    options.put("web.rescale.enable", "false");
    // These two win over the FlinkDeployment's serviceAccount.
    options.put("kubernetes.jobmanager.service-account", serviceAccount);
    options.put("kubernetes.taskmanager.service-account", serviceAccount);
  }

  /**
   * Where the table names no endpoint or region, S3A finds them as the pipeline's own client does.
   * Hadoop expands {@code ${env.NAME:-default}} in the pod. That is also the only way to give it an
   * empty value, which Flink would drop from its configuration file.
   */
  private void s3Connection(Table.S3 s3) {
    // S3A's own chain leaves out web identity, which IRSA needs.
    putS3("aws.credentials.provider", "com.amazonaws.auth.DefaultAWSCredentialsProviderChain");
    putS3(
        "endpoint",
        Objects.toString(s3.endpoint(), "${env.AWS_ENDPOINT_URL_S3:-${env.AWS_ENDPOINT_URL:-}}"));
    // Without the option S3A asks us-east-1. An empty region makes it use the SDK's provider chain.
    String lastResort = s3.endpoint() == null ? "" : "us-east-1";
    putS3(
        "endpoint.region", Objects.toString(s3.region(), "${env.AWS_REGION:-" + lastResort + "}"));
    if (s3.pathStyleAccess()) {
      putS3("path.style.access", "true");
    }
  }

  private void s3Writes(Table.S3 s3) {
    // By default each write deletes the marker of every parent folder, which in a versioned bucket
    // adds a version to each. Flink makes markers only inside the three folders of a job's state.
    putS3("directory.marker.retention", "keep");
    if (s3.encryption() instanceof Table.SseS3) {
      putS3("encryption.algorithm", "AES256");
    } else if (s3.encryption() instanceof Table.SseKms kms) {
      putS3("encryption.algorithm", "SSE-KMS");
      if (kms.key() != null) {
        putS3("encryption.key", kms.key());
      }
    }
    if (s3.acl() != null) {
      putS3("acl.default", nameInS3a(s3.acl()));
    }
  }

  private static String nameInS3a(CannedAcl acl) {
    return switch (acl) {
      case PRIVATE -> "Private";
      case BUCKET_OWNER_READ -> "BucketOwnerRead";
      case BUCKET_OWNER_FULL_CONTROL -> "BucketOwnerFullControl";
    };
  }

  private void putS3(String suffix, String value) {
    OptionNames.ofS3(suffix).forEach(name -> options.put(name, value));
  }

  private void metrics(PipelineName table) {
    // The name in Flink's manual, so that a reporter which a user sets up replaces ours.
    String reporter = "metrics.reporter.prom.";
    options.put(
        reporter + "factory.class",
        "org.apache.flink.metrics.prometheus.PrometheusReporterFactory");
    options.put(reporter + "port", Integer.toString(METRICS_PORT));
    options.put(
        reporter + "scope.variables.additional",
        "namespace:%s,table:%s".formatted(table.namespace(), table.name()));
    // Or a table's name would lose its dashes and dots.
    options.put(reporter + "filterLabelValueCharacters", "false");
    // Each restart would begin new series.
    options.put(
        reporter + "scope.variables.excludes",
        "host;tm_id;job_id;task_id;task_attempt_id;task_attempt_num;operator_id");
  }

  private static String millis(Duration duration) {
    return duration.toMillis() + " ms";
  }
}
