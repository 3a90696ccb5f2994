package dev.hivespeedy.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.engines.Hive;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.e2e.engines.Tuning;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.rows.Diff;
import dev.hivespeedy.rows.PeriodFiles;
import dev.hivespeedy.table.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads what the engines made. The first entry is ours. */
record Tables(Schema schema, Path folder) {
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
    return PeriodFiles.inFolder(site.table(), site.period(), new Location.Local(table));
  }

  /** Hive reads every cell of our table and of its own, in turns. */
  void compareScans(List<Entry> entries) {
    Entry batch = entries.stream().filter(it -> it.engine == Engine.HIVE).findAny().orElse(null);
    if (batch == null) {
      return;
    }
    try (Hive hive = Hive.start(Metastore.shared(), Tuning.THROUGHPUT)) {
      String ourTable = create(hive, entries.get(0));
      String itsTable = create(hive, batch);
      assertThat(scan(hive, ourTable)).isEqualTo(scan(hive, itsTable));
      var ours = new Rounds();
      var its = new Rounds();
      for (int round = 0; round < SCANS; round++) {
        ours.add(time(hive, ourTable));
        its.add(time(hive, itsTable));
      }
      System.out.printf(
          "%nHive scans ours in %s s and its own in %s s: %s times as long.%n",
          ours.show(1), its.show(1), ours.dividedBy(its).show(2));
    }
  }

  private String create(Hive hive, Entry entry) {
    String name = SqlEngine.newName();
    hive.sql(SqlContender.create(name, schema.columns(), List.of(), entry.table()));
    return name;
  }

  private static double time(Hive hive, String table) {
    long start = System.nanoTime();
    scan(hive, table);
    return (System.nanoTime() - start) / 1e9;
  }

  private static List<List<Object>> scan(Hive hive, String table) {
    return hive.values(
        "SELECT count(*), sum(hash(*)) FROM " + table,
        Map.of("mapreduce.input.fileinputformat.input.dir.recursive", "true"));
  }
}
