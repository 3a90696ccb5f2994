package dev.hivespeedy.ledger;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;
import dev.hivespeedy.api.MissingPartitionKeyPolicy;
import dev.hivespeedy.api.UnmatchedRecordPolicy;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.SourceFolders;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.table.BadData;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** A small table on local folders, for tests of the steps one by one. */
public final class Fixtures {
  public static final Period DAY = Period.parse("2021-05-29");
  public static final Instant DAY_END = Instant.parse("2021-05-30T00:00:00Z");
  public static final String FOLDER = "dt=2021-05-29/";

  private static final String YAML =
      """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: actions}
        spec:
          source: {location: "raw/dt={yyyy-MM-dd}/"}
          startFrom: "2021-05-29"
          table:
            location: table
            columns: [{name: id, type: int}]
            partitioning: {dynamic: [{name: action}]}
        """;

  private Fixtures() {}

  /** The budget of a heap of 1 GiB, with one slot for each job. */
  public static MemoryBudget budget() {
    return MemoryBudget.of(1 << 30, 1, 1);
  }

  /** Each of {@code more} is a line of YAML directly below {@code spec}. */
  public static Table table(Path folder, String... more) {
    return parse(folder, yaml(more));
  }

  public static String yaml(String... more) {
    return YAML + String.join("\n", more).indent(2);
  }

  /** The same table, with one piece of its YAML replaced. */
  public static Table edited(Path folder, String piece, String replacement) {
    return parse(folder, YAML.replace(piece, replacement));
  }

  public static Table parse(Path folder, String yaml) {
    return new ResourceText(folder.resolve("table.yaml").toString(), yaml).settled().table();
  }

  /** Release 0.1.0 had no {@code int96Zone}. */
  public static Encoding asRelease010(Encoding encoding) {
    ObjectNode stored = StoredJson.MAPPER.valueToTree(encoding);
    return StoredJson.MAPPER.convertValue(stored.without("int96Zone"), Encoding.class);
  }

  public static BadData badData(
      double ratio, DamagedFilePolicy damagedFile, EmptyPeriodPolicy emptyPeriod) {
    return new BadData(
        ratio,
        0,
        damagedFile,
        emptyPeriod,
        UnmatchedRecordPolicy.REJECT,
        MissingPartitionKeyPolicy.HOLD,
        null);
  }

  /** With no threads, so that calls come in one order. */
  public static PipelineStores storage(Table table) {
    PipelineStores real = PipelineStores.of(table);
    return new PipelineStores(
        real.source(),
        real.table(),
        real.work(),
        real.staging(),
        new Parallel(Runnable::run, Runnable::run, 1),
        real.nonces());
  }

  /** Tells {@code before} the name of each call to the table's store or the staging store. */
  public static PipelineStores intercepted(PipelineStores storage, Consumer<String> before) {
    return new PipelineStores(
        storage.source(),
        intercepted(storage.table(), before),
        intercepted(storage.work(), before),
        intercepted(storage.staging(), before),
        storage.parallel(),
        storage.nonces());
  }

  public static Build build(Table table, int number, Build.Kind kind, String... rebuilds) {
    return new Build(
        new BuildId(DAY, number),
        kind,
        SourceFolders.of(table.source().layout(), DAY),
        table.encoding().withListedColumns().orElseThrow(),
        table.recordRules(),
        new UUID(1, number),
        table.targetFileBytes(),
        List.of(rebuilds),
        DAY_END);
  }

  public static Store intercepted(Store store, Consumer<String> before) {
    return (Store)
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              before.accept(method.getName());
              try {
                return method.invoke(store, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
