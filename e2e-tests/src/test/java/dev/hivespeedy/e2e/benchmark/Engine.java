package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.e2e.engines.Hive;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.Spark;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.e2e.engines.StockFlink;
import dev.hivespeedy.e2e.engines.Tuning;
import dev.hivespeedy.e2e.pipeline.Speedy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who takes part in the comparison. */
enum Engine {
  SPEEDY("Hive Speedy"),
  BASELINE("Baseline build"),
  FLINK("Flink FileSink"),
  SPARK("Spark INSERT"),
  HIVE("Hive INSERT");

  final String label;

  Engine(String label) {
    this.label = label;
  }

  /** Only {@link #BASELINE} needs {@code baseline}, the launcher of another build of ours. */
  Contender start(Schema schema, Output output, Path folder, @Nullable Path baseline)
      throws IOException {
    return switch (this) {
      case SPEEDY -> new SpeedyContender(Speedy.LAUNCHER, schema, output, folder);
      case BASELINE ->
          new SpeedyContender(Objects.requireNonNull(baseline), schema, output, folder);
      case FLINK -> new FlinkContender(new StockFlink(null), schema, output.codec(), folder);
      case SPARK -> SqlContender.spark(ForSpark.METASTORE, schema, output, folder);
      case HIVE -> SqlContender.hive(Metastore.shared(), schema, output, folder);
    };
  }

  /** Spark or Hive, for queries. */
  SqlEngine startSql() {
    return this == SPARK
        ? Spark.start(ForSpark.METASTORE, ZoneOffset.UTC, Tuning.THROUGHPUT)
        : Hive.start(Metastore.shared(), Tuning.THROUGHPUT);
  }

  /** Spark's client cannot talk to the newest. This one starts when it is first used. */
  private static final class ForSpark {
    static final Metastore METASTORE = Metastore.start(Metastore.Version.V3_1, Map.of());
  }
}
