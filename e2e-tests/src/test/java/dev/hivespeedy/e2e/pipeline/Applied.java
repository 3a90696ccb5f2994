package dev.hivespeedy.e2e.pipeline;

import static dev.hivespeedy.e2e.pipeline.Kubectl.kubectl;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.store.StoredFile;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** A site's table on the cluster, handled as its user would: through the resource alone. */
record Applied(Site site) implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(8);
  private static final Duration POLL = Duration.ofSeconds(3);
  private static final KubernetesSerialization JSON = new KubernetesSerialization();

  /** Small enough for one node with two cores. */
  static Applied small(Site site) throws IOException {
    site.set("s3.credentialsSecret", "s3-keys")
        .set("source.sweepInterval", "5s")
        .set("flink.checkpointInterval", "5s")
        .set("flink.ingest", size(1))
        .set("flink.convert", size(1));
    return new Applied(site);
  }

  static String size(int parallelism) {
    return "{parallelism: %d, cpu: 0.25, memory: 1Gi}".formatted(parallelism);
  }

  static void step(String what) {
    System.out.printf("%tT %s%n", LocalTime.now(ZoneOffset.UTC), what);
  }

  String name() {
    return site.name();
  }

  Applied apply() {
    kubectl("apply", "-f", site.file().toString());
    return this;
  }

  Applied set(String path, String yaml) throws IOException {
    site.set(path, yaml);
    return apply();
  }

  void awaitCondition(String type) {
    kubectl("wait", "--for=condition=" + type, "hst/" + name(), "--timeout=8m");
  }

  /** Returns the message. */
  String awaitReason(String reason) {
    return until(
            this::resource,
            table ->
                table.getStatus() != null
                    && table.getStatus().observedGeneration() == table.getMetadata().getGeneration()
                    && table.getStatus().conditions().get(0).getReason().equals(reason))
        .getStatus()
        .conditions()
        .get(0)
        .getMessage();
  }

  static <T> T until(Callable<T> value, Predicate<T> condition) {
    return await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(POLL)
        .until(value, condition);
  }

  HiveSpeedyTableStatus status() {
    return resource().getStatus();
  }

  private HiveSpeedyTable resource() {
    return JSON.unmarshal(kubectl("get", "hst/" + name(), "-o", "json"), HiveSpeedyTable.class);
  }

  List<Savepoint> savepoints(String job) {
    return status().jobs().stream()
        .filter(each -> each.name().equals(job))
        .findAny()
        .orElseThrow()
        .savepoints();
  }

  /** Waits until the status lists so many, and S3 holds just those. */
  void awaitSavepointsKept(String job, int count) {
    until(
        () ->
            List.of(
                savepoints(job).stream().map(Savepoint::path).sorted().toList(),
                storedSavepoints(job)),
        both -> both.get(0).size() == count && both.get(0).equals(both.get(1)));
  }

  private List<String> storedSavepoints(String job) {
    return site.storage()
        .table()
        .list("_speedy/flink/" + job + "/savepoints/")
        .map(StoredFile::key)
        .filter(key -> key.endsWith("/_metadata"))
        .map(key -> site.table().location().describe(key.replace("/_metadata", "")))
        .toList();
  }

  /** Oldest first, each as its reason and message. */
  List<String> events() {
    return kubectl(
            "get",
            "events",
            "--field-selector=involvedObject.uid=" + resource().getMetadata().getUid(),
            "--sort-by=.metadata.resourceVersion",
            "-o=jsonpath={range .items[*]}{.reason}: {.message}{'\\n'}{end}")
        .lines()
        .toList();
  }

  /** Every table's, with their uids, so that a pod made again under its name counts as another. */
  List<String> pods() {
    return pods("");
  }

  List<String> pods(String selector) {
    return kubectl(
            "get",
            "pods",
            "--selector=" + selector,
            "-o=jsonpath={range .items[*]}{.metadata.name} {.metadata.uid}{'\\n'}{end}")
        .lines()
        .toList();
  }

  /** The number of the build that the site's day is in. */
  int build() {
    return until(() -> site.ledger().live(), live -> live.isPresent())
        .orElseThrow()
        .build()
        .id()
        .number();
  }

  /** Returns once the pipeline has read a raw file that it had not read before. */
  void awaitProgress() {
    long read = rawFilesRead();
    until(this::rawFilesRead, now -> now != read && now > 0);
  }

  /** From the watcher: reading the whole ledger over and over would starve the pods of CPU. */
  private long rawFilesRead() {
    String route = "/api/v1/namespaces/default/services/" + name() + "-watcher:http/proxy/status";
    return await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(POLL)
        .ignoreExceptionsInstanceOf(AssertionError.class)
        .until(
            () ->
                JSON
                    .unmarshal(kubectl("get", "--raw", route), PipelineStatus.class)
                    .periods()
                    .stream()
                    .filter(period -> period.period().equals(site.day().toString()))
                    .findAny(),
            Optional::isPresent)
        .orElseThrow()
        .rawFiles();
  }

  /** Waits for a {@code _SUCCESS} that counts so many raw files. */
  static void awaitCommitted(Site day, int rawFiles) {
    until(
        day::success,
        success ->
            success.filter(counts -> counts.get("rawFiles").asInt() == rawFiles).isPresent());
  }

  void delete() {
    kubectl("delete", "hst/" + name(), "--ignore-not-found", "--timeout=5m");
  }

  @Override
  public void close() {
    System.out.print(kubectl("describe", "hst"));
    delete();
  }
}
