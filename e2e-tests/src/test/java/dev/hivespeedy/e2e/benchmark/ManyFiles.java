package dev.hivespeedy.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.pipeline.PipelineStores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;

/** Raw files of one record each, so that all the cost is that of a file. */
@Command(name = "files", description = "A period of 50,000 and of 500,000 raw files.")
final class ManyFiles extends Scenario {
  @Override
  void run(Path folder) throws Exception {
    heading("Raw files", "CPU-s", "Start to exit, s", "A sweep, s", "Largest checkpoint, MB");
    Log log = Logs.ACTIONS.log();
    for (int files : List.of(50_000, 500_000)) {
      Path home = folder.resolve("files-" + files);
      Site site = log.schema().site(Site.Kind.LOCAL, home);
      log.write(site.rawFolder(), files, 1);
      Path state = Files.createDirectories(home.resolve("state"));
      site.set("flink.stateLocation", TextNode.valueOf(state.toString()).toString());
      var largest = new AtomicLong();
      long start = System.nanoTime();
      try (Speedy speedy = Speedy.asShipped(home, "-Xmx2g", "run", "--once", "-f", site.file())) {
        Duration cpu =
            Runs.sample(
                speedy, () -> largest.accumulateAndGet(largestCheckpoint(state), Math::max));
        double wall = (System.nanoTime() - start) / 1e9;
        assertThat(site.success().orElseThrow().get("rows").asInt()).isEqualTo(files);
        row(
            "%,d | %.0f | %.0f | %.1f | %.1f",
            files, seconds(cpu), wall, sweep(site), largest.get() / 1e6);
      }
    }
  }

  private static long largestCheckpoint(Path state) throws IOException {
    try (Stream<Path> found = Files.find(state, 4, (file, unused) -> file.endsWith("_metadata"))) {
      return found
          .mapToLong(metadata -> FileUtils.sizeOfDirectory(metadata.getParent().toFile()))
          .max()
          .orElse(0);
    }
  }

  private static double sweep(Site site) {
    PipelineStores storage = site.storage();
    long start = System.nanoTime();
    storage.rawFiles(site.table().source().layout(), site.period());
    return (System.nanoTime() - start) / 1e9;
  }
}
