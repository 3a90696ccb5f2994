package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.cli.verify.Audit;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction.Pass;
import dev.hivespeedy.e2e.servers.ProxyAction.Refuse;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An audit of a period that does not hold still. */
class AuditTest {
  private static final ByteBuffer OTHER = ByteBuffer.allocate(7);

  private Site site;
  private PipelineStores direct;

  @Test
  void namesFilesThatChangeOrAreRefusedAndIsNotMisledByACommit(@TempDir Path folder)
      throws Exception {
    Input input = Input.appLogs(5, 100, 4);
    site = new Site(Site.Kind.MINIO, folder, input);
    site.upload("app", input.slice(0, 4));
    site.runOnce().expect(0);
    direct = site.storage();
    Path unproxied = Files.copy(site.file(), folder.resolve("direct.yaml"));
    site.upload("late", input.slice(4, 5));

    try (var proxy = new Proxy(Minio.shared().endpoint())) {
      site.set("s3.endpoint", "'" + proxy.endpoint() + "'");
      var first = new AtomicBoolean(true);
      proxy.rule(
          request -> {
            if (request.query().contains("prefix=table/" + site.folder())
                && first.getAndSet(false)) {
              commit(unproxied);
            }
            return new Pass();
          });
      Audit.Report report = audit();
      assertThat(report.differences()).isEmpty();
      assertThat(report.totals().rows()).isEqualTo(500);

      List<String> files = site.tableFiles().stream().map(StoredFile::key).toList();
      // Only a raw file with a new ETag is read again.
      List.of(0, 1, 2, 3).forEach(i -> direct.source().put(raw(i), OTHER));
      proxy.rule(
          request -> {
            if (request.is("GET", raw(0))) {
              direct.source().delete(List.of(raw(0)));
            } else if (request.is("GET", raw(1))) {
              direct.source().put(raw(1), ByteBuffer.allocate(8));
            } else if (request.is("GET", files.get(0))) {
              direct.table().delete(List.of(files.get(0)));
            } else if (request.is("GET", files.get(1))) {
              direct.table().put(files.get(1), OTHER);
            } else if (request.is("GET", raw(2)) || request.is("GET", files.get(2))) {
              return new Refuse(403, "AccessDenied");
            }
            return new Pass();
          });

      assertThat(audit().differences())
          .hasSize(6)
          .anyMatch(line -> line.endsWith(raw(1) + " changed during the audit"))
          .anyMatch(line -> line.contains(raw(2) + ": access was denied"))
          .anyMatch(line -> line.endsWith(raw(3) + " has changed since it was read"))
          .anyMatch(line -> line.contains(files.get(0) + " was deleted or replaced"))
          .anyMatch(line -> line.contains(files.get(1) + " was deleted or replaced"))
          .anyMatch(line -> line.contains(files.get(2) + ": access was denied"));
    }
  }

  private static void commit(Path resource) {
    try {
      Speedy.run("run", "--once", "-f", resource).expect(0);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private String raw(int number) {
    return site.folder() + "app " + number + ".json.gz";
  }

  private Audit.Report audit() {
    return new Audit(site.table(), site.storage(), site.period()).run();
  }
}
