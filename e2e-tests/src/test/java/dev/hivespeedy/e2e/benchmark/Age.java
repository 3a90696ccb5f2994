package dev.hivespeedy.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Both tables have really committed every day, and both have a week within the horizon. */
@Command(name = "age", description = "Start-up and idling on a table of a week and of three years.")
final class Age extends Scenario {
  private static final int WEEK = 7;
  private static final Duration START_UP = Duration.ofMinutes(1);

  /** The pauses between polls grow, and the compiler comes to rest. */
  private static final Duration SETTLING = Duration.ofMinutes(5);

  private static final Duration IDLING = Duration.ofMinutes(2);

  @Option(names = "--days", description = "The age of the old table.")
  private int days = 3 * 365;

  private final Log log = Logs.ACTIONS.log().over(random -> 0);

  @Override
  void run(Path folder) throws Exception {
    require(days >= WEEK, "--days must be at least 7.");
    Site young = committed(WEEK, folder.resolve("young"));
    Site old = committed(days, folder.resolve("old"));
    heading("Age", "First minute: CPU-s", "Requests", "Idle: share of a core", "Requests a minute");
    // Side by side, since they mostly rest.
    Parallel.SHARED
        .map(List.of(young, old), Failable.asFunction(site -> measure(site)))
        .forEach(line -> row("%s", line));
  }

  private Site committed(int age, Path folder) throws Exception {
    Site site = log.schema().site(Site.Kind.MINIO, folder);
    List<Site> newestFirst = Stream.iterate(site, Site::dayBefore).limit(age).toList();
    site.set("startFrom", "'" + newestFirst.get(age - 1).day() + "'");
    // With no horizon a period retires at once, as it otherwise would after a week.
    commit(site.set("lateFiles.horizon", "0s"), newestFirst.subList(WEEK, age));
    commit(site.set("lateFiles.horizon", "null"), newestFirst.subList(0, WEEK));
    assertThat(site.storage().ledger().periods()).hasSize(age);
    return site;
  }

  private void commit(Site site, List<Site> periods) throws Exception {
    Store source = site.storage().source();
    periods.forEach(
        day -> source.put(day.folder() + "app.json.gz", ByteBuffer.wrap(log.gzip(0, 10))));
    if (!periods.isEmpty()) {
      try (Speedy speedy =
          Speedy.asShipped(site.file().getParent(), "-Xmx1g", "run", "--once", "-f", site.file())) {
        Runs.sample(speedy, () -> {});
      }
    }
  }

  private static String measure(Site site) throws IOException {
    try (var proxy = new Proxy(Minio.shared().endpoint())) {
      int periods = site.storage().ledger().periods().size();
      Queue<Proxy.Exchange> seen = proxy.record();
      site.set("s3.endpoint", "'" + proxy.endpoint() + "'");
      try (Speedy speedy =
          Speedy.asShipped(site.file().getParent(), "-Xmx1g", "run", "-f", site.file())) {
        await().pollDelay(START_UP).until(speedy::isAlive);
        Duration startUp = speedy.cpu();
        int requests = seen.size();
        await().pollDelay(SETTLING).until(speedy::isAlive);
        Duration settled = speedy.cpu();
        seen.clear();
        await().pollDelay(IDLING).until(speedy::isAlive);
        return "%,d days | %.1f | %,d | %.1f%% | %,d"
            .formatted(
                periods,
                seconds(startUp),
                requests,
                100 * seconds(speedy.cpu().minus(settled)) / seconds(IDLING),
                seen.size() / IDLING.toMinutes());
      }
    }
  }
}
