package dev.hivespeedy.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.function.FailableRunnable;

/** Waits for what a running {@code speedy} does. */
final class Runs {
  private Runs() {}

  /** The period's {@code _SUCCESS}. */
  static JsonNode awaitSuccess(Speedy speedy, Site site) throws IOException {
    return awaitSuccess(speedy, site.storage().table(), site.folder());
  }

  static JsonNode awaitSuccess(Speedy speedy, Store table, String folder) throws IOException {
    String key = FileKeys.success(folder);
    await().until(() -> table.head(key).isPresent() || hasFailed(speedy));
    assertThat(table.head(key)).as("%s; speedy printed:%n%s", key, speedy.log()).isPresent();
    return StoredJson.MAPPER.readTree(table.get(key).orElseThrow());
  }

  private static boolean hasFailed(Speedy speedy) throws IOException {
    return !speedy.isAlive() || speedy.log().contains(" is Held: ");
  }

  static void awaitCleanUp(PipelineStores storage, Site site) {
    String staged = FileKeys.staging(site.period());
    await().until(() -> storage.staging().list(staged).findAny().isEmpty());
  }

  /** Takes a sample again and again until the process has ended well. Returns its CPU time. */
  static Duration sample(Speedy speedy, FailableRunnable<Exception> sample) throws Exception {
    return sample(speedy, sample, Duration.ofMillis(50));
  }

  static Duration sample(Speedy speedy, FailableRunnable<Exception> sample, Duration pause)
      throws Exception {
    var cpu = new AtomicReference<>(Duration.ZERO);
    await()
        .pollInterval(pause)
        .until(
            () -> {
              try {
                cpu.set(speedy.cpu());
                sample.run();
              } catch (IOException | UncheckedIOException | NoSuchElementException e) {
                // What was looked at has just gone: the process, or a file of it.
                return !speedy.isAlive();
              }
              return !speedy.isAlive();
            });
    speedy.end().expect(0);
    return cpu.get();
  }

  /** The wait that ends at a moment, for the site's period. */
  static void endWaitAt(Site site, Instant moment) throws IOException {
    Instant periodEnd = site.day().plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant();
    site.set("lateFiles.wait", Duration.between(periodEnd, moment).toSeconds() + "s");
  }
}
