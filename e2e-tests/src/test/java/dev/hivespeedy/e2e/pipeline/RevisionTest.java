package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.store.Store;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What follows a first build: late files, rebuilds and holds. */
class RevisionTest {
  @TempDir Path folder;
  private Input input;

  @BeforeEach
  void generate() throws Exception {
    input = Input.appLogs(4, 200, 5);
  }

  @ParameterizedTest
  @MethodSource("dev.hivespeedy.e2e.pipeline.Site$Kind#minioOrBoth")
  void aLateFileIsAppendedAndAnOverwrittenOneReplacesThePeriod(Site.Kind kind) throws Exception {
    var site = new Site(kind, folder, input);
    site.upload("app", input.slice(0, 2));
    site.runOnce().expect(0);

    site.upload("app", input.slice(0, 3)); // The first two again, with the same content.
    site.runOnce().expect(0);
    assertThat(site.success().orElseThrow().toString()).contains("\"revision\":2", "\"rows\":600");
    assertThat(site.tableFiles()).hasSize(10);
    new Rows(input.slice(0, 3)).assertIn(site, Rows.WHOLE);

    site.upload("app", input.slice(3, 4));
    site.runOnce().expect(0);
    assertThat(site.success().orElseThrow().toString()).contains("\"revision\":3", "\"rows\":600");
    assertThat(site.tableFiles()).hasSize(5);
    new Rows(input.slice(1, 4)).assertIn(site, Rows.WHOLE);
  }

  @Test
  void foreignFilesHoldThePeriodUntilARebuildReplacesThem() throws Exception {
    var site = new Site(Site.Kind.LOCAL, folder, input);
    site.upload("app", input);
    Store table = site.storage().table();
    String foreign = site.folder() + "action=click/000000_0";
    table.put(foreign, ByteBuffer.wrap("old rows".getBytes(UTF_8)));
    table.put(site.folder() + "_SUCCESS", ByteBuffer.allocate(0));

    assertThat(site.runOnce().expect(3).out()).contains("Held", foreign, "replaceForeign");
    assertThat(site.tableFiles()).hasSize(1);

    site.set(
        "rebuilds",
        "[{name: cut-over, from: '%1$s', to: '%1$s', replaceForeign: true}]".formatted(site.day()));
    site.runOnce().expect(0);
    new Rows(input).assertIn(site, Rows.WHOLE);

    table.delete(List.of(site.folder() + "_SUCCESS"));
    assertThat(site.runOnce().expect(0).err()).doesNotContain("Began");
    assertThat(site.success().orElseThrow().toString()).contains("\"revision\":1", "\"rows\":800");
  }

  @Test
  void aDamagedFileHoldsThePeriodUntilItIsReplaced() throws Exception {
    var site = new Site(Site.Kind.LOCAL, folder, input);
    site.upload("app", input);
    byte[] whole = input.files().get(1);
    site.upload(site.folder() + "app 1.json.gz", Arrays.copyOf(whole, whole.length / 2));

    assertThat(site.runOnce().expect(3).out()).contains("app 1.json.gz");
    assertThat(site.status().holdReason()).isEqualTo(HoldReason.DAMAGED_FILE);
    assertThat(site.success()).isEmpty();

    site.upload("app", input);
    site.runOnce().expect(0);
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  @Test
  void tooManyPartitionsHoldThePeriodUntilTheLimitIsRaised() throws Exception {
    var site =
        new Site(Site.Kind.LOCAL, folder, input).set("table.partitioning.maxPartitions", "1");
    site.upload("app", input);

    assertThat(site.runOnce().expect(3).out()).contains("more than 1 values of action");

    site.set("table.partitioning.maxPartitions", "5").runOnce().expect(0);
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  @Test
  void anEmptyDayIsHeldAndTheOthersGoOn() throws Exception {
    var site = new Site(Site.Kind.LOCAL, folder, input);
    site.set("startFrom", "'" + site.day().minusDays(7) + "'");
    site.upload("dt=" + site.day().minusDays(7) + "/first.json.gz", input.files().get(0));
    site.upload("dt=" + site.day().minusDays(1) + "/last.json.gz", input.files().get(1));

    site.runOnce().expect(3);

    assertThat(site.status(site.day().minusDays(7)).orElseThrow().rows()).isEqualTo(200);
    assertThat(site.status(site.day().minusDays(4)).orElseThrow().holdReason())
        .isEqualTo(HoldReason.EMPTY_PERIOD);
    assertThat(site.status(site.day().minusDays(1)).orElseThrow().revision()).isEqualTo(1);
    assertThat(site.status(site.day())).as("a day after the newest raw file").isEmpty();
  }
}
