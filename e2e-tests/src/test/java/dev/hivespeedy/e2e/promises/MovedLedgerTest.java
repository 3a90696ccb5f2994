package dev.hivespeedy.e2e.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.move.LedgerMove;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Period;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Iceberg table that 0.1.0 wrote, from its move to the removal of its orphan files. */
class MovedLedgerTest {
  private static final Set<String> WRITES = Set.of("putIfAbsent", "begin", "complete", "delete");
  private static final String LARGE_SAVEPOINT = "_speedy/flink/ingest/savepoints/savepoint-1/part";

  private static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  @TempDir Path folder;

  @Test
  void aMoveThatIsKilledAfterEachWriteLeavesATableThatOutlivesOrphanRemoval() throws Exception {
    TableOnMinio table =
        Release.all().get(0).table("iceberg").restore(folder).set("lateFiles.wait", "0s");
    table.set("flink", "{}");
    Bucket bucket = table.bucket();
    byte[] savepoint = new byte[Store.MIN_PART_BYTES + 1];
    new Random(1).nextBytes(savepoint);
    bucket.put("table/" + LARGE_SAVEPOINT, savepoint);
    byte[] firstSuccess = bucket.get("table/dt=" + table.first() + "/_SUCCESS");
    String rejects = rejectsOfFirstPeriod(table);

    assertThat(killsUntilMoved(table)).isGreaterThan(25);
    assertThat(bucket.get("_speedy/table/" + LARGE_SAVEPOINT)).isEqualTo(savepoint);
    assertThat(bucket.get("_speedy/table/dt=" + table.first() + "/_SUCCESS"))
        .isEqualTo(firstSuccess);
    assertThat(bucket.keysBelow("table/_speedy/"))
        .noneMatch(key -> key.matches(".*/(rejects|staging|builds|origin)/.*"));

    table.set("flink.stateLocation", "'" + folder.resolve("flink") + "'");
    for (int run = 1; run <= 2; run++) {
      assertThat(removeOrphanFiles(table)).isNotEmpty();
      Speedy.run("run", "--once", "-f", table.file()).expect(0);
    }

    for (Period period : List.of(table.first(), table.second())) {
      PeriodHistory history = table.ledger(period).history();
      assertThat(history.hold()).isEmpty();
      assertThat(history.revision()).map(Revision::number).contains(1);
      assertThat(bucket.text("_speedy/table/dt=" + period + "/_SUCCESS"))
          .contains("\"revision\":1");
    }
    assertThat(rejectsOfFirstPeriod(table)).isNotEmpty().isEqualTo(rejects);
    var rows = new Rows(table.table(), folder.resolve("copy"));
    bucket.download(rows.copy());
    assertThat(rows.inTable()).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows.inRawFiles());
  }

  /** Each move may make one write that no move before it has made, and is then killed. */
  private static int killsUntilMoved(TableOnMinio table) throws IOException {
    PipelineStores real = PipelineStores.of(table.table());
    Set<String> made = new HashSet<>();
    var dying =
        new PipelineStores(
            real.source(),
            dyingAfterNewWrite(real.table(), real.table(), made),
            dyingAfterNewWrite(real.work(), real.table(), made),
            real.staging(),
            new Parallel(Runnable::run, Runnable::run, 1),
            real.nonces());
    for (int kills = 0; ; kills++) {
      try {
        new LedgerMove(table.table(), dying).run(Instant.now());
        return kills;
      } catch (Killed e) {
        // The next move goes on from here.
      }
    }
  }

  private static Store dyingAfterNewWrite(Store store, Store copiedFrom, Set<String> made) {
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.getName().equals("copyPart")) {
            arguments[2] = copiedFrom; // S3 copies only from a store of its own class.
          }
          Object result;
          try {
            result = method.invoke(store, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
          if (WRITES.contains(method.getName())) {
            Object target = arguments[0] instanceof Upload upload ? upload.key() : arguments[0];
            if (made.add(method.getName() + " " + store.location() + " " + target)) {
              throw new Killed();
            }
          }
          return result;
        };
    return (Store)
        Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, handler);
  }

  /** Trino's rule, for a table in which every Parquet file is in a snapshot. Gives the keys. */
  private static List<String> removeOrphanFiles(TableOnMinio table) throws IOException {
    Store location = PipelineStores.of(table.table()).table();
    List<String> orphans =
        location
            .list("")
            .map(StoredFile::key)
            .filter(key -> !key.startsWith("metadata/") && !key.endsWith(".parquet"))
            .toList();
    location.delete(orphans);
    return orphans;
  }

  private static String rejectsOfFirstPeriod(TableOnMinio table) throws Exception {
    return Speedy.run("rejects", "-f", table.file(), "--period", table.first()).expect(0).out();
  }
}
