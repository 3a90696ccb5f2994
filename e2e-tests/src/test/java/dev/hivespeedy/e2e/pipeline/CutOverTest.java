package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.engines.Hive;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/cut-over.md, from a table on S3 that Hive's nightly job has written. */
@Tag("readers")
class CutOverTest {
  private static final String FIRST = "2021-05-29";
  private static final String SECOND = "2021-05-30";
  private static final String RECORDS =
      """
      {"id":1,"ts":"2021-05-29 13:14:15.5","device":{"os":"ios"},"props":{"a":"1,2","b":null},"action":"click"}
      {"id":2,"device":{"os":"東京"},"props":{},"action":"a/b c"}
      {"id":3,"device":{"os":"web"},"action":"click"}
      {"id":4}
      """;

  private final Hive hive = Hive.shared();
  private final String bucket = Minio.shared().newBucket();
  private final Store store =
      StoreFactory.open(new Location.S3(bucket, ""), Minio.shared().settings());

  @TempDir Path folder;

  @Test
  void shadowDiffSwitchAndRollBack() throws Exception {
    createTheOldTable();
    oldJob(FIRST);
    List<List<String>> rows = rows(FIRST);
    assertThat(rows).hasSize(4);

    Path shadow = runInTheShadow();
    switchOver(shadow);
    assertThat(rows(FIRST)).isEqualTo(rows);
    assertThat(rows(SECOND)).isEqualTo(rows);
    assertThat(hive.sql("SHOW TBLPROPERTIES cut.actions('hivespeedy.committed')").toString())
        .contains(SECOND);

    store.delete(List.of("actions/dt=" + SECOND + "/_SUCCESS"));
    hive.sql("ALTER TABLE cut.actions UNSET TBLPROPERTIES ('hivespeedy.committed')");
    oldJob(SECOND);
    hive.sql("MSCK REPAIR TABLE cut.actions");
    assertThat(rows(SECOND)).isEqualTo(rows);
    assertThat(hive.sql("SHOW PARTITIONS cut.actions")).hasSize(6);
    assertThat(store.list("actions/dt=")).noneMatch(file -> file.key().contains("speedy"));
  }

  private Path runInTheShadow() throws Exception {
    String yaml =
        Speedy.run(
                "init",
                "--metastore=" + Metastore.shared().uri(),
                "--table=cut.actions",
                "--source=s3://" + bucket + "/raw/dt={yyyy-MM-dd}/",
                "--shadow=s3://" + bucket + "/actions_shadow",
                "--s3-endpoint=" + Minio.shared().endpoint())
            .expect(0)
            .out();
    Path shadow =
        Files.writeString(folder.resolve("shadow.yaml"), yaml + "  startFrom: '" + FIRST + "'\n");
    assertThat(Speedy.run("preflight", "-f", shadow).expect(0).out())
        .contains("no record has a value for os.");

    // The warning goes unheeded, so that diff has something to find.
    Speedy.run("run", "--once", "-f", shadow).expect(0);
    assertThat(diff(shadow, "--against-table=actions").expect(3).out())
        .contains(
            "action=click: ours has 2 rows, 2 unmatched",
            "columns that differ: os",
            "but in old: {\"os\":\"東京\"}",
            "2 of 3 partitions");

    edit(shadow, "name: os, type: string", "$0, from: device.os");
    edit(
        shadow,
        "  startFrom",
        "  rebuilds: [{name: os, from: '%1$s', to: '%1$s'}]\n  startFrom".formatted(FIRST));
    Speedy.run("run", "--once", "-f", shadow).expect(0);
    assertThat(diff(shadow, "--against=s3://" + bucket + "/actions").expect(0).out())
        .isEqualTo(FIRST + " is the same in both: 4 rows in 3 partitions.\n");
    return shadow;
  }

  private void switchOver(Path shadow) throws Exception {
    Path real = Files.copy(shadow, folder.resolve("actions.yaml"));
    edit(real, "[_-]shadow|  rebuilds.*\n", "");
    store.put("raw/dt=" + SECOND + "/a.json", UTF_8.encode(RECORDS));
    List<StoredFile> oldFiles = store.list("actions/dt=").toList();

    // With startFrom left a day too early, the old job's last day is Held, and stays as it is.
    assertThat(Speedy.run("run", "--once", "-f", real).expect(3).out())
        .contains("Another program wrote");
    assertThat(store.list("actions/dt=" + FIRST)).containsExactlyElementsOf(oldFiles);
    assertThat(store.head("actions/dt=" + SECOND + "/_SUCCESS")).isPresent();
  }

  private void createTheOldTable() {
    store.put("raw/dt=" + FIRST + "/a.json", UTF_8.encode(RECORDS));
    hive.sql("CREATE DATABASE cut");
    hive.sql(
        """
        CREATE EXTERNAL TABLE cut.raw
          (id bigint, ts timestamp, device struct<os:string>, props map<string,string>, action string)
        PARTITIONED BY (dt string) STORED AS JSONFILE LOCATION 's3a://%s/raw'
        """
            .formatted(bucket));
    hive.sql(
        """
        CREATE EXTERNAL TABLE cut.actions (id bigint, ts timestamp, os string, props map<string,string>)
        PARTITIONED BY (dt string, action string) STORED AS RCFILE LOCATION 's3a://%s/actions'
        """
            .formatted(bucket));
  }

  private void oldJob(String day) {
    hive.sql("ALTER TABLE cut.raw ADD PARTITION (dt='%s')".formatted(day));
    hive.sql(
        """
        INSERT OVERWRITE TABLE cut.actions PARTITION (dt='%1$s', action)
        SELECT id, ts, device.os, props, action FROM cut.raw WHERE dt='%1$s'
        """
            .formatted(day));
  }

  private List<List<String>> rows(String day) {
    return hive
        .sql("SELECT id, ts, os, props, action FROM cut.actions WHERE dt='" + day + "'")
        .stream()
        .sorted(Comparator.comparing(row -> row.get(0)))
        .toList();
  }

  private static Speedy.Result diff(Path table, String against) throws Exception {
    return Speedy.run("diff", "-f", table, "--period", FIRST, against);
  }

  private static void edit(Path file, String regex, String replacement) throws IOException {
    Files.writeString(file, Files.readString(file).replaceAll(regex, replacement));
  }
}
