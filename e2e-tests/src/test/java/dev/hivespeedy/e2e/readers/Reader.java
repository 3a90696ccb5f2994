package dev.hivespeedy.e2e.readers;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.e2e.engines.Hive;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.Spark;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.e2e.engines.Trino;
import dev.hivespeedy.table.Encoding;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The three engines, behind one way to read a file. They start when first used, and stay. */
enum Reader {
  HIVE {
    /** Hive has not asked its JVM's zone since 3.1. */
    @Override
    Reading read(TableFile file, long splitBytes, ZoneId zone) {
      // Only a job cuts a file into splits. Without one, Hive reads it in its own thread.
      var settings =
          Map.of(
              "hive.fetch.task.conversion",
              splitBytes < file.size() ? "none" : "more",
              "mapreduce.input.fileinputformat.split.maxsize",
              String.valueOf(splitBytes));
      // A seeded rand() starts anew in each task, so its first number comes once per split.
      var rows = select(Hive.shared(), "rand(1)", file, settings);
      Object first = rows.get(0).get(0);
      return withoutFirstColumn(rows, rows.stream().filter(r -> r.get(0).equals(first)).count());
    }
  },

  SPARK {
    private final Map<ZoneId, Spark> byZone = new HashMap<>();
    private Metastore metastore;

    @Override
    Reading read(TableFile file, long splitBytes, ZoneId zone) {
      if (metastore == null) {
        metastore = Metastore.start(Metastore.Version.V3_1, Map.of());
      }
      Spark spark = byZone.computeIfAbsent(zone, key -> Spark.start(metastore, zone));
      var settings =
          Map.of(
              "fs.local.block.size",
              String.valueOf(splitBytes),
              "fs.file.impl.disable.cache",
              "true");
      var rows = select(spark, "spark_partition_id()", file, settings);
      return withoutFirstColumn(rows, rows.stream().map(row -> row.get(0)).distinct().count());
    }
  },

  TRINO {
    private Trino trino;

    @Override
    Reading read(TableFile file, long splitBytes, ZoneId zone) {
      if (trino == null) {
        trino = new Trino();
      }
      Encoding encoding = file.encoding();
      var properties =
          Map.of(
              "serialization.lib", Ddl.serdeClass(encoding.serde()),
              "columns.types",
                  encoding.columns().stream().map(it -> it.type().toString()).collect(joining(";")),
              "hive.rcfile.time-zone", zone.getId());
      List<List<List<Object>>> splits = new ArrayList<>();
      for (long offset = 0; offset < file.size(); offset += splitBytes) {
        long length = Math.min(splitBytes, file.size() - offset);
        splits.add(trino.read(file.path(), offset, length, properties));
      }
      splits.removeIf(List::isEmpty);
      return new Reading(splits.stream().flatMap(List::stream).toList(), splits.size());
    }
  };

  /** The rows in any order, and how many splits gave some. */
  record Reading(List<List<Object>> rows, long splits) {}

  /** Reads with {@code zone} as Spark's JVM zone, or as Trino's {@code hive.rcfile.time-zone}. */
  abstract Reading read(TableFile file, long splitBytes, ZoneId zone);

  private static List<List<Object>> select(
      SqlEngine engine, String firstColumn, TableFile file, Map<String, String> settings) {
    String table = SqlEngine.newName();
    engine.sql(
        "CREATE EXTERNAL TABLE %s %s %s"
            .formatted(
                table,
                Ddl.columns(file.encoding().columns()),
                Ddl.rcFiles(file.encoding().serde(), file.path().getParent())));
    return engine.values("SELECT %s, t.* FROM %s t".formatted(firstColumn, table), settings);
  }

  private static Reading withoutFirstColumn(List<List<Object>> rows, long splits) {
    return new Reading(rows.stream().map(row -> row.subList(1, row.size())).toList(), splits);
  }
}
