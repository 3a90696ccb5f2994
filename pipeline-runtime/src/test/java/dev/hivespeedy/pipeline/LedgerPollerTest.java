package dev.hivespeedy.pipeline;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static dev.hivespeedy.ledger.Fixtures.DAY_END;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.FileSetDigest;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.ledger.model.LogRecord;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerPollerTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Instant WAIT_END = DAY_END.plus(Duration.ofMinutes(15));

  @TempDir Path folder;
  private Table table;
  private Ledger ledger;
  private LedgerPoller poller;
  private Instant now = DAY_END.minus(Duration.ofMinutes(30));
  private int records;

  @BeforeEach
  void beginABuildAndLetItFill() {
    table = Fixtures.table(folder);
    ledger = Fixtures.storage(table).ledger();
    ledger.period(DAY).begin(Fixtures.build(table, 1, Build.Kind.FULL));
    poller = new LedgerPoller(ledger, PollingProcess.WATCHER);
    readsWithin(MINUTE.multipliedBy(3));
  }

  @Test
  void farFromTheSealItReadsTwiceAMinuteHoweverOftenTheLogGrows() {
    for (int minute = 0; minute < 5; minute++) {
      log(new LogEntry.Vanished("file " + minute, 1L));
      assertThat(readsWithin(MINUTE)).isEqualTo(2);
    }
    assertThat(poller.period(DAY).live().orElseThrow().log().answers()).hasSize(5);
  }

  @Test
  void itSeesASealWithinASecondAndThenReadsAtEveryTick() {
    readsWithin(Duration.between(now, WAIT_END));
    assertThat(readsWithin(MINUTE)).as("the log each second, and the index").isBetween(60, 75);

    log(new LogEntry.Seal(FileSetDigest.EMPTY, now, now));
    readsWithin(Duration.ofSeconds(1));

    assertThat(readsWithin(Duration.ofSeconds(10))).isEqualTo(100);
  }

  @Test
  void theEndOfAWaitIsWatchedEvenIfItsPeriodHasNoBuildYet() {
    table = Fixtures.table(folder.resolve("empty"));
    poller = new LedgerPoller(Fixtures.storage(table).ledger(), PollingProcess.WATCHER);
    readsWithin(Duration.between(now, WAIT_END));

    assertThat(readsWithin(MINUTE.multipliedBy(2))).isBetween(120, 124);

    readsWithin(MINUTE.multipliedBy(2));
    assertThat(readsWithin(MINUTE)).isEqualTo(2);
  }

  @Test
  void anEditOrACallerThatWaitsEndsThePause() {
    poller.hurry();
    poller.refresh(table, now);
    poller.readBy(now.plusSeconds(1));
    assertThat(readsWithin(Duration.ofSeconds(5))).isOne();

    table = Fixtures.table(folder, "lateFiles: {wait: 1m}");
    assertThat(readsWithin(LedgerPoller.TICK)).isOne();
  }

  @Test
  void napsGrowToASecondAtRestAndAreTicksWhenTheWaitEnds() {
    assertThat(longestNapWithin(MINUTE)).isEqualTo(Duration.ofSeconds(1));

    readsWithin(Duration.between(now, WAIT_END.minusSeconds(2)));
    assertThat(longestNapWithin(Duration.ofSeconds(10))).isEqualTo(LedgerPoller.TICK);
  }

  private Duration longestNapWithin(Duration time) {
    List<Duration> naps = new ArrayList<>();
    for (Instant end = now.plus(time); now.isBefore(end); now = now.plus(poller.nap(now))) {
      poller.refresh(table, now);
      naps.add(poller.nap(now));
    }
    return Collections.max(naps);
  }

  private int readsWithin(Duration time) {
    int reads = 0;
    for (Instant end = now.plus(time); now.isBefore(end); now = now.plus(LedgerPoller.TICK)) {
      reads += poller.refresh(table, now) ? 1 : 0;
    }
    return reads;
  }

  private void log(LogEntry entry) {
    var record = new LogRecord(UUID.randomUUID(), now, List.of(entry));
    ledger.build(new BuildId(DAY, 1)).putLogRecord(++records, record);
  }
}
