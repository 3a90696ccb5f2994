package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.cli.verify.Audit;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.Map;
import org.apache.commons.collections4.ListUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** What becomes of a period whose files are as release 0.1.0 wrote them. */
class FilesOfRelease010Test extends Scenario {
  private static final String ADVICE = "{name: NEW-NAME, from: \"2021-05-29\", to: \"2021-05-29\"}";
  private static final String INT96_FOOTER = "writer.time.zone";
  private static final String INT96_ZONE = "int96Zone";

  @Test
  void aParquetPeriodKeepsItsEncodingUntilItIsRebuilt() {
    world = new World(1, Bucket.Quirks.AWS, Variant.PARQUET);
    world.settings.maxLead(null);
    world.settings.badData(ANY_REJECTS); // Without maxLead, a row of the next day is a reject.
    var time = new Column("at", "timestamp", List.of("ts"), null);
    world.settings.columns(ListUtils.union(world.settings.encoding().columns(), List.of(time)));
    Encoding current = world.settings.encoding();
    world.settings.encoding(Fixtures.asRelease010(current));
    upload("a");
    awaitRevision(1);

    world.settings.encoding(current);
    world.killAll();
    upload("late");
    awaitRevision(2);

    assertThat(texts(tableFiles())).isNotEmpty().noneMatch(file -> file.contains(INT96_FOOTER));
    assertThat(texts(commits())).hasSize(2).noneMatch(commit -> commit.contains(INT96_ZONE));
    assertThat(audit().notes()).anyMatch(note -> note.contains("Spark") && note.contains(ADVICE));

    world.settings.rebuild(DAY);
    awaitRevision(3);

    assertThat(texts(tableFiles())).isNotEmpty().allMatch(file -> file.contains(INT96_FOOTER));
    assertThat(texts(commits())).last().asString().contains(INT96_ZONE);
    assertThat(audit().notes()).noneMatch(note -> note.contains(ADVICE));
  }

  @Test
  void verifyFindsWrongBoundsInAnIcebergTableUntilItIsRebuilt() {
    world = new World(1, Bucket.Quirks.AWS, Variant.ICEBERG);
    upload("a");
    awaitRevision(1);
    Table table = world.lake.table();
    DataFile file = table.currentSnapshot().addedDataFiles(table.io()).iterator().next();
    var emptyText =
        Map.of(
            table.schema().findField("row").fieldId(),
            Conversions.toByteBuffer(Types.StringType.get(), ""));
    var tooLow = new Metrics(file.recordCount(), null, null, null, null, emptyText, emptyText);
    table
        .newRewrite()
        .deleteFile(file)
        .addFile(DataFiles.builder(table.spec()).copy(file).withMetrics(tooLow).build())
        .commit();

    assertThat(audit().differences())
        .singleElement()
        .asString()
        .contains(file.location(), "values of row beyond the bounds", ADVICE);

    world.settings.rebuild(DAY);
    awaitRevision(2);

    assertThat(audit().differences()).isEmpty();
  }

  private Audit.Report audit() {
    return new Audit(world.settings.get(), world.storage(), DAY).run();
  }

  private List<String> commits() {
    return world.bucket.keys("").stream().filter(key -> key.contains(DAY + "/commits/")).toList();
  }

  private List<String> texts(List<String> keys) {
    return keys.stream().map(key -> new String(world.bucket.get(key).bytes(), ISO_8859_1)).toList();
  }
}
