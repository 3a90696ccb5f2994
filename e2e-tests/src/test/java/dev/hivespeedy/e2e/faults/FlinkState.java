package dev.hivespeedy.e2e.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.regex.Pattern;
import org.apache.flink.util.FileUtils;

/** The folder where {@code speedy run} keeps its checkpoints, and savepoints to put there. */
final class FlinkState {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern REST =
      Pattern.compile("Rest endpoint listening at (127\\.0\\.0\\.1:\\d+)");

  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final Queue<Path> savepoints = new ArrayDeque<>();
  private final Path folder;

  FlinkState(Path folder) {
    this.folder = folder;
  }

  void delete() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  /** Leaves the oldest unused savepoint as the only state, under a checkpoint's name. */
  Path goBackToSavepoint() throws IOException {
    delete();
    Path job = Files.createDirectories(folder.resolve("run-1/savepoint"));
    return Files.move(savepoints.remove(), job.resolve("chk-0"));
  }

  /** Has the process's Flink take a savepoint of the ingest job. One fails if the job restarts. */
  void takeSavepoint(Actor pipeline) throws IOException {
    String address =
        REST.matcher(pipeline.speedy().log()).results().findFirst().orElseThrow().group(1);
    int before = savepoints.size();
    pipeline.awaitThat(
        "a savepoint",
        () -> {
          trySavepoint("http://" + address + "/jobs/").ifPresent(savepoints::add);
          return savepoints.size() > before;
        });
  }

  private Optional<Path> trySavepoint(String jobs) throws IOException, InterruptedException {
    String endpoint = jobs + ingestJob(jobs) + "/savepoints";
    var settings = Map.of("target-directory", "file:" + folder.resolveSibling("savepoints"));
    var body = HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(settings));
    String request = send(to(endpoint).POST(body)).path("request-id").asText();
    JsonNode answer;
    do {
      Thread.sleep(50);
      answer = send(to(endpoint + "/" + request));
    } while (answer.at("/status/id").asText().equals("IN_PROGRESS"));
    return Optional.ofNullable(answer.at("/operation/location").textValue())
        .map(location -> Path.of(location.substring("file:".length())));
  }

  /** The one that was submitted first. */
  private String ingestJob(String jobs) throws IOException, InterruptedException {
    return send(to(jobs + "overview"))
        .path("jobs")
        .valueStream()
        .min(Comparator.comparingLong(job -> job.path("start-time").asLong()))
        .orElseThrow()
        .path("jid")
        .asText();
  }

  private static HttpRequest.Builder to(String url) {
    return HttpRequest.newBuilder(URI.create(url)).version(HttpClient.Version.HTTP_1_1);
  }

  private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
    return JSON.readTree(http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body());
  }
}
