package dev.hivespeedy.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.e2e.servers.Proxy.Request;
import dev.hivespeedy.e2e.servers.ProxyAction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The processes of a run. Each has a name, which its requests carry in their User-Agent. */
final class Processes implements AutoCloseable {
  /** A process that must stop by itself, with these words. */
  private record Doomed(Actor actor, String words) {}

  private final Path resource;
  private final Path logs;
  private final Map<String, Actor> actors = new ConcurrentHashMap<>();
  private final List<Doomed> doomed = new ArrayList<>();
  private Actor pipeline;
  private Actor watcher;

  Processes(Path resource, Path logs) {
    this.resource = resource;
    this.logs = logs;
  }

  static String sender(Request request) {
    String agent = request.headers().get("user-agent");
    int app = agent.indexOf(" app/");
    return app < 0 ? "" : agent.substring(app + " app/".length()).split(" ", 2)[0];
  }

  ProxyAction intercept(Request request) {
    Actor actor = actors.get(sender(request));
    return actor == null ? new ProxyAction.Pass() : actor.intercept(request);
  }

  Actor pipeline() {
    return pipeline;
  }

  Actor watcher() {
    return watcher;
  }

  void startPipeline() throws IOException {
    pipeline = start("run", resource, request -> request.is("PUT", "/ledger/epochs/"));
  }

  void restartPipeline() throws IOException, InterruptedException {
    pipeline.awaitStart();
    awaitDoomed();
    pipeline.kill();
    startPipeline();
    pipeline.awaitStart();
  }

  void startWatcher() throws IOException {
    watcher = start("watch", resource, request -> request.query().contains("/ledger/builds/"));
  }

  void startSuccessor() throws IOException {
    doomed.add(new Doomed(pipeline, "has taken over"));
    startPipeline();
  }

  void startStranger() throws IOException {
    Path other = resource.resolveSibling("other-" + actors.size() + ".yaml");
    Files.writeString(other, Files.readString(resource).replace("\"events\"", "other"));
    doomed.add(new Doomed(start("run", other, request -> false), "belongs to the pipeline"));
  }

  /** Sees that superseded and refused runs have stopped, and say why. */
  void awaitDoomed() throws IOException, InterruptedException {
    for (Doomed each : doomed) {
      Speedy speedy = each.actor().speedy();
      each.actor().wake();
      pipeline.awaitThat("the end of " + each.actor().name(), () -> !speedy.isAlive());
      assertThat(speedy.end().expect(1).err().lines())
          .as("the log of %s", each.actor().name())
          .anyMatch(line -> line.contains(each.words()));
    }
    doomed.clear();
  }

  private Actor start(String command, Path file, Predicate<Request> endOfStart) throws IOException {
    String name = "%s-%03d".formatted(command, actors.size());
    // Flink's log has the port of its REST server, and says what was restored.
    var environment = Map.of("AWS_SDK_UA_APP_ID", name, "SPEEDY_LIBRARY_LOG_LEVEL", "info");
    var speedy =
        new Speedy(logs, name, environment, command, "-f", file, "--listen", "127.0.0.1:0");
    var actor = new Actor(name, speedy, endOfStart);
    actors.put(name, actor);
    return actor;
  }

  @Override
  public void close() {
    actors.values().forEach(Actor::kill);
  }
}
