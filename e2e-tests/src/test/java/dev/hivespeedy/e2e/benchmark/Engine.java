package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.StockFlink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Who takes part in the comparison. */
enum Engine {
  SPEEDY("Hive Speedy"),
  FLINK("Flink FileSink"),
  SPARK("Spark INSERT"),
  HIVE("Hive INSERT");

  final String label;

  Engine(String label) {
    this.label = label;
  }

  Contender start(Schema schema, Compression codec, Path folder) throws IOException {
    return switch (this) {
      case SPEEDY -> new SpeedyContender(schema, codec, folder);
      case FLINK -> new FlinkContender(new StockFlink(null), schema, codec, folder);
      case SPARK -> SqlContender.spark(ForSpark.METASTORE, schema, codec, folder);
      case HIVE -> SqlContender.hive(Metastore.shared(), schema, codec, folder);
    };
  }

  /** Spark's client cannot talk to the newest. This one starts when it is first used. */
  private static final class ForSpark {
    static final Metastore METASTORE = Metastore.start(Metastore.Version.V3_1, Map.of());
  }
}
