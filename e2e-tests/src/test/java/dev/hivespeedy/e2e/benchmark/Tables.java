package dev.hivespeedy.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.cli.rows.Diff;
import dev.hivespeedy.cli.rows.HiveListing;
import dev.hivespeedy.cli.rows.PeriodFiles;
import dev.hivespeedy.e2e.engines.Spark;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.table.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads what the engines made. The first entry is ours. */
record Tables(Schema schema, Output output, Path folder) {
  private static final int SCANS = 5;

  /** By Hive's reader, cell by cell and partition by partition, as {@code speedy diff} does. */
  void requireSameRows(List<Entry> entries) throws IOException {
    Site site = schema.site(Site.Kind.LOCAL, folder);
    PeriodFiles ours = open(site, entries.get(0));
    assertThat(ours.partitions()).as("our partitions").isNotEmpty();
    for (Entry peer : entries.subList(1, entries.size())) {
      Diff diff = Diff.between(ours, open(site, peer));
      assertThat(diff.partitions().stream().filter(partition -> !partition.isEqual()).limit(1))
          .as("partitions in which %s has other rows than we have", peer.engine.label)
          .isEmpty();
    }
  }

  private PeriodFiles open(Site site, Entry entry) throws IOException {
    Path table = Files.createDirectories(folder.resolve(entry.engine.name()));
    Files.createSymbolicLink(table.resolve(site.folder()), entry.table());
    return new HiveListing(
            site.table(), site.table().encoding().withListedColumns().orElseThrow(), site.period())
        .inFolder(new Location.Local(table));
  }

  /** The last peer reads every cell of our table and of its own, in turns. */
  void compareScans(List<Entry> entries) {
    Entry batch = entries.get(entries.size() - 1);
    if (batch.engine != Engine.HIVE && batch.engine != Engine.SPARK) {
      return;
    }
    try (SqlEngine engine = batch.engine.startSql()) {
      String ourTable = create(engine, entries.get(0));
      String itsTable = create(engine, batch);
      assertThat(scan(engine, ourTable)).isEqualTo(scan(engine, itsTable));
      var ours = new Rounds();
      var its = new Rounds();
      for (int round = 0; round < SCANS; round++) {
        ours.add(time(engine, ourTable));
        its.add(time(engine, itsTable));
      }
      System.out.printf(
          "%n%s scans ours in %s s and its own in %s s: %s times as long.%n",
          batch.engine.label.replace(" INSERT", ""),
          ours.show(1),
          its.show(1),
          ours.dividedBy(its).show(2));
    }
  }

  private String create(SqlEngine engine, Entry entry) {
    String name = SqlEngine.newName();
    // Spark's own readers take a folder of partitions by its path, and Hive's need no keys for it.
    engine.sql(
        engine instanceof Spark && output.format() != FileFormat.RCFILE
            ? "CREATE TABLE %s USING %s OPTIONS (path '%s', recursiveFileLookup true)"
                .formatted(name, output.format(), entry.table())
            : SqlContender.create(name, schema.columns(), List.of(), output, entry.table()));
    return name;
  }

  private double time(SqlEngine engine, String table) {
    long start = System.nanoTime();
    scan(engine, table);
    return (System.nanoTime() - start) / 1e9;
  }

  /** Gives the rows and a hash. That of a map depends on its entries' order, so it is left out. */
  private List<Object> scan(SqlEngine engine, String table) {
    String withoutMaps =
        schema.columns().stream()
            .filter(column -> !column.type().toString().contains("map<"))
            .map(column -> ", `" + column.name() + "`")
            .collect(Collectors.joining());
    return engine
        .values(
            "SELECT count(*), sum(hash(0%s)), sum(hash(*)) FROM %s".formatted(withoutMaps, table),
            Map.of(
                "mapreduce.input.fileinputformat.input.dir.recursive",
                "true",
                "spark.sql.legacy.allowHashOnMapType",
                "true"))
        .get(0)
        .subList(0, 2);
  }
}
