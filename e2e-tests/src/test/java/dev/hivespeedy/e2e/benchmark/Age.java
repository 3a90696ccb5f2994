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
import org.apache.commons.lang3.function.Failable;
import picocli.CommandLine.Command;

/** Both tables have really committed every day, and both have a week within the horizon. */
@Command(name = "age", description = "Start-up and idling on a table of a week and of three years.")
final class Age extends Scenario {
  private static final Duration SETTLING = Duration.ofSeconds(130);
  private static final Duration IDLING = Duration.ofMinutes(1);

  private final Log log = Logs.ACTIONS.log().over(random -> 0);

  @Override
  void run(Path folder) throws Exception {
    Site young = committed(7, folder.resolve("young"));
    Site old = committed(3 * 365, folder.resolve("old"));
    heading("Age", "Start-up: CPU-s", "Requests", "Idle: share of a core", "Requests a minute");
    // Side by side, since they mostly rest.
    Parallel.SHARED
        .map(List.of(young, old), Failable.asFunction(site -> measure(site)))
        .forEach(line -> row("%s", line));
  }

  private Site committed(int days, Path folder) throws Exception {
    Site site = log.schema().site(Site.Kind.MINIO, folder);
    Store source = site.storage().source();
    for (int day = 0; day < days; day++) {
      site = day == 0 ? site : site.dayBefore();
      source.put(site.folder() + "app.json.gz", ByteBuffer.wrap(log.gzip(day, 10)));
    }
    // With no horizon a period retires at once, as it otherwise would after a week.
    site.set("startFrom", "'" + site.day() + "'").set("lateFiles.horizon", "0s");
    try (Speedy speedy = Speedy.asShipped(folder, "-Xmx1g", "run", "--once", "-f", site.file())) {
      Runs.sample(speedy, () -> true);
    }
    assertThat(site.storage().ledger().periods()).hasSize(days);
    return site.set("lateFiles.horizon", "null");
  }

  private static String measure(Site site) throws IOException {
    try (var proxy = new Proxy(Minio.shared().endpoint())) {
      int periods = site.storage().ledger().periods().size();
      Queue<Proxy.Exchange> seen = proxy.record();
      site.set("s3.endpoint", "'" + proxy.endpoint() + "'");
      try (Speedy speedy =
          Speedy.asShipped(site.file().getParent(), "-Xmx1g", "run", "-f", site.file())) {
        await().pollDelay(SETTLING).until(speedy::isAlive);
        Duration startUp = speedy.cpu();
        int requests = seen.size();
        await().pollDelay(IDLING).until(speedy::isAlive);
        return "%,d days | %.1f | %,d | %.1f%% | %,d"
            .formatted(
                periods,
                seconds(startUp),
                requests,
                100 * seconds(speedy.cpu().minus(startUp)) / seconds(IDLING),
                (seen.size() - requests) / IDLING.toMinutes());
      }
    }
  }
}
