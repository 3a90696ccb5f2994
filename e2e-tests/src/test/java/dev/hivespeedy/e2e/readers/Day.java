package dev.hivespeedy.e2e.readers;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.e2e.pipeline.Input;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.pipeline.Speedy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** A day of {@link EveryType}'s rows, which {@code speedy run} makes a table of and registers. */
final class Day {
  /** The values of the partition column {@code action}. Each gets ten rows. */
  static final List<String> ACTIONS = Arrays.asList("click", "a b+c", "100%/x=y", "é日本", "", null);

  static final List<Map<String, Object>> ROWS = EveryType.rows(10 * ACTIONS.size());

  private final String table = SqlEngine.newName();
  private final Site site;

  Day(Path folder, Serde serde, Metastore metastore) throws IOException {
    this(folder, FileFormat.RCFILE, metastore);
    site.set("table.serde", serde.label());
  }

  Day(Path folder, FileFormat format, Metastore metastore) throws IOException {
    site = new Site(Site.Kind.LOCAL, folder, new Input(List.of(), EveryType.COLUMNS, "action"));
    site.set("table.format", format.label());
    site.set("badData.maxRejectedRatio", "1");
    site.set(
        "table.catalog.hiveMetastore",
        "{uri: '%s', database: default, table: %s}".formatted(metastore.uri(), table));
    List<String> records = ROWS.stream().map(Day::withAction).toList();
    upload("first", records.subList(0, 25));
    upload("second", records.subList(25, records.size()));
  }

  private static String withAction(Map<String, Object> row) {
    Map<String, Object> record = new LinkedHashMap<>(row);
    record.put("action", ACTIONS.get((int) row.get("id") / 10));
    return Json.of(record);
  }

  void upload(String name, List<String> lines) throws IOException {
    site.upload(name, new Input(List.of(Input.gzip(lines)), EveryType.COLUMNS, "action"));
  }

  /** In place of the two files. */
  void uploadEachRowAlone() throws IOException {
    FileUtils.cleanDirectory(rawFolder().toFile());
    for (Map<String, Object> row : ROWS) {
      upload("row " + row.get("id"), List.of(withAction(row)));
    }
  }

  void run() throws IOException, InterruptedException {
    Speedy.run("run", "--once", "-f", site.file()).expect(0);
  }

  Site site() {
    return site;
  }

  /** Its name in the metastore. */
  String table() {
    return table;
  }

  String dt() {
    return site.day().toString();
  }

  Path rawFolder() {
    return site.rawFolder();
  }

  Path tableFolder() {
    return site.file().resolveSibling("table");
  }
}
