package dev.hivespeedy.ingest;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static dev.hivespeedy.ledger.Fixtures.DAY_END;
import static dev.hivespeedy.ledger.Fixtures.FOLDER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.LogEntry;
import dev.hivespeedy.ledger.LogRecord;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Table;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The planner alone, with the time passed in. */
class PlannerTest implements Planning.Output {
  private static final BuildId FIRST = new BuildId(DAY, 1);

  @TempDir Path folder;
  private final List<WorkItem> admitted = new ArrayList<>();
  private final List<Directive.Order> orders = new ArrayList<>();
  private Table table;
  private Storage storage;
  private Planner planner;
  private int logRecords;

  @Override
  public void read(List<WorkItem> items) {
    admitted.addAll(items);
  }

  @Override
  public void order(Directive.Order order) {
    orders.add(order);
  }

  @Test
  void aRepeatedNotificationIsAdmittedOnceBeforeAndAfterTheSeal() {
    start();
    StoredFile file = upload("a");
    for (int minute : List.of(-9, -8, 16, 17)) {
      planner.notified(file);
      passAt(minute);
      if (minute == -8) {
        answer(file);
      }
    }

    assertThat(admitted).containsExactly(new WorkItem(file, true, List.of(FIRST), 0));
    assertThat(seals()).hasSize(1);
  }

  @Test
  void theSealFollowsAListingBegunAfterTheWait() {
    start();
    upload("a");
    passAt(14);
    assertThat(seals()).isEmpty();

    upload("unannounced");
    upload("_hidden");
    passAt(15);

    assertThat(admitted)
        .extracting(item -> item.file().key())
        .containsExactly(FOLDER + "a", FOLDER + "unannounced");
    assertThat(seals())
        .singleElement()
        .extracting(seal -> seal.entry().manifest().files())
        .isEqualTo(2L);
  }

  @Test
  void newFilesPutOffTheSealUpToMaxWait() {
    start("lateFiles: {wait: 15m, quietFor: 10m, maxWait: 40m}");
    for (int minute = 12; minute < 40; minute += 9) {
      planner.notified(upload("at-" + minute));
      passAt(minute);
      assertThat(seals()).as("minute %d", minute).isEmpty();
    }

    passAt(40);

    assertThat(seals()).hasSize(1);
  }

  @Test
  void writersAreFlushedOnceThePeriodsOwnFilesAreRead() {
    start();
    StoredFile file = upload("a");
    passAt(1);
    assertThat(orders).doesNotContain(new Directive.Flush(FIRST));

    answer(file);
    passAt(2);
    passAt(3);

    assertThat(orders).containsOnlyOnce(new Directive.Flush(FIRST));
  }

  @Test
  void aFileOverwrittenBeforeTheWaitEndsIsNotSealedAsItWas() {
    start();
    StoredFile file = upload("a");
    passAt(8);
    answer(file);
    storage.source().put(file.key(), ByteBuffer.wrap("other content".getBytes(UTF_8)));

    passAt(15);

    assertThat(seals()).extracting(Directive.Seal::build).containsExactly(new BuildId(DAY, 2));
    assertThat(orders).contains(new Directive.Forget(FIRST));
  }

  @Test
  void aRestoredPlannerGoesOnAndOneWithoutStateStartsOver() {
    start();
    upload("a");
    passAt(16);
    Directive.Seal seal = seals().get(0);

    restart(planner.save());
    passAt(17);
    assertThat(admitted).isEmpty();
    assertThat(seals()).containsExactly(seal);

    restart(List.of());
    passAt(18);
    assertThat(admitted)
        .singleElement()
        .extracting(WorkItem::builds)
        .isEqualTo(List.of(new BuildId(DAY, 2)));
  }

  private void start(String... settings) {
    table = Fixtures.table(folder, settings);
    storage = Fixtures.storage(table);
    restart(List.of());
    passAt(-10);
  }

  private void restart(List<Intake.Saved> state) {
    admitted.clear();
    orders.clear();
    planner = new Planner(table, storage, Mode.CONTINUOUS, this, state, at(-10));
  }

  /** Enough passes for a sweep to be begun, taken in and acted on, more than once. */
  private void passAt(int minute) {
    for (int pass = 0; pass < 10; pass++) {
      planner.pass(table, at(minute).plusMillis(pass));
    }
  }

  private static Instant at(int minutesAfterTheDay) {
    return DAY_END.plus(Duration.ofMinutes(minutesAfterTheDay));
  }

  private StoredFile upload(String name) {
    storage.source().put(FOLDER + name, ByteBuffer.wrap("{}".getBytes(UTF_8)));
    return storage.source().head(FOLDER + name).orElseThrow();
  }

  private void answer(StoredFile file) {
    var receipt = new LogEntry.Receipt(file, Checksum.EMPTY, 1, true, null);
    storage
        .ledger()
        .build(FIRST)
        .log(++logRecords, new LogRecord(UUID.randomUUID(), List.of(receipt)));
  }

  private List<Directive.Seal> seals() {
    return orders.stream()
        .filter(Directive.Seal.class::isInstance)
        .map(Directive.Seal.class::cast)
        .toList();
  }
}
