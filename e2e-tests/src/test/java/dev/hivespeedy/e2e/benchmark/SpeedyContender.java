package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.e2e.engines.Tuning;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.pipeline.Speedy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** {@code speedy run}, which is given one more period for each table that it is to make. */
final class SpeedyContender implements Contender {
  private final Path launcher;
  private final Path folder;
  private Site site;
  private @Nullable Speedy speedy;

  SpeedyContender(Path launcher, Schema schema, Output output, Path folder) throws IOException {
    this.launcher = launcher;
    this.folder = folder;
    site =
        schema
            .site(Site.Kind.LOCAL, folder)
            .set("table.format", output.format().label())
            .set("table.compression", output.codec().label());
  }

  @Override
  public Path make(Path raw) throws IOException {
    site = speedy == null ? site : site.dayBefore();

    RawFolders.fill(site.rawFolder(), RawFolders.files(raw));
    site.set("startFrom", "'" + site.day() + "'");
    if (speedy == null) {
      String options = String.join(" ", Tuning.THROUGHPUT.options()) + " -Xmx2g";
      speedy = Speedy.ofBuild(launcher, folder, options, "run", "-f", site.file());
    }
    Runs.awaitSuccess(speedy, site);
    Runs.awaitCleanUp(site.storage(), site);
    return site.file().resolveSibling("table").resolve(site.folder());
  }

  @Override
  public Duration cpu() {
    return speedy == null ? Duration.ZERO : speedy.cpu();
  }

  @Override
  public void close() {
    if (speedy != null) {
      speedy.close();
    }
  }
}
