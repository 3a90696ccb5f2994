package dev.hivespeedy.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.TableFile;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What a run has left in the store, beside the table's rows. */
record Aftermath(PipelineStores storage, Days days, boolean eventTime, Counts counts) {
  private static final String LEDGER = "_speedy/ledger/";

  /** Every file that the reader ever read is a commit's, and had all its rows then. */
  void assertCommitted(Map<StoredFile, Ids> read) {
    Map<String, Long> rows = new HashMap<>();
    for (int day : days.all()) {
      for (Commit commit : commits(storage.ledger().period(days.period(day)))) {
        for (TableFile file : commit.add()) {
          rows.put(file.key(), file.rows());
        }
      }
    }
    read.forEach(
        (file, ids) -> assertThat(ids.count()).as(file.key()).isEqualTo(rows.get(file.key())));
    counts.add("Reader", "table files", read.size());
  }

  void countLedger() throws IOException {
    for (int day : days.all()) {
      PeriodLedger ledger = storage.ledger().period(days.period(day));
      commits(ledger).forEach(commit -> counts.add("Commits", kind(commit)));
      ledger
          .readCommittedReceipts()
          .byKey()
          .values()
          .forEach(
              file ->
                  counts.add("Raw files found by", file.notified() ? "a notification" : "a sweep"));
      count("Builds dropped", day, "commits", "/record/reason");
      count("Holds", day, "notes", "/record/hold/reason");
    }
  }

  /** Counts the values of a field among the day's records of one kind. */
  private void count(String topic, int day, String kind, String field) throws IOException {
    String folder = LEDGER + "periods/" + days.period(day) + "/" + kind + "/";
    for (StoredFile file : storage.work().list(folder).toList()) {
      JsonNode value = new ObjectMapper().readTree(bytes(file)).at(field);
      if (value.isTextual()) {
        counts.add(topic, value.asText());
      }
    }
  }

  private static List<Commit> commits(PeriodLedger ledger) {
    return IntStream.range(1, ledger.history().nextVerdict())
        .boxed()
        .flatMap(number -> ledger.history().commit(number).stream())
        .toList();
  }

  private static String kind(Commit commit) {
    if (commit.build() == null) {
      return "repairs of _SUCCESS";
    }
    if (!commit.build().isFull()) {
      return "late";
    }
    return commit.remove().isEmpty() ? "first" : "rebuilds";
  }

  /** Staged files, open uploads, builds' logs, and rejects that no revision has. */
  List<String> leftovers() {
    List<String> left = new ArrayList<>();
    storage.staging().list("").forEach(file -> left.add(file.key()));
    storage.successStores().stream()
        .flatMap(store -> store.uploads("").stream())
        .forEach(upload -> left.add("an upload of " + upload.key()));
    storage.work().list("_speedy/rejects/").forEach(file -> left.add(file.key()));
    storage.work().list("_speedy/hashes/").forEach(file -> left.add(file.key()));
    storage.work().list(LEDGER + "builds/").forEach(file -> left.add(file.key()));
    for (int day : days.all()) {
      PeriodLedger ledger = storage.ledger().period(days.period(day));
      var revision = ledger.history().revision().orElseThrow();
      revision.rejects().forEach(file -> left.remove(file.key()));
      revision.hashes().values().forEach(files -> files.forEach(file -> left.remove(file.key())));
      left.remove(startOfLastDecidedBuild(ledger));
    }
    if (eventTime) {
      // The period after the last is still open. Its build has receipts for the last day's files,
      // which could have held its first records.
      PeriodLedger open = storage.ledger().period(days.period(days.count()));
      left.remove(startOfLastDecidedBuild(open));
      open.live().ifPresent(live -> left.removeIf(key -> key.startsWith(folderOf(live.id()))));
    }
    return left;
  }

  private static String startOfLastDecidedBuild(PeriodLedger ledger) {
    var id = new BuildId(ledger.period(), ledger.history().decidedBuilds());
    return folderOf(id) + "start/000001.json";
  }

  private static String folderOf(BuildId build) {
    return LEDGER + "builds/" + build + "/";
  }

  void awaitNoLeftovers() {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(() -> assertThat(leftovers()).as("left after clean-up").isEmpty());
  }

  void copyLedger(Path folder) throws IOException {
    for (StoredFile file : storage.work().list(LEDGER).toList()) {
      Path copy = folder.resolve(file.key().substring(LEDGER.length()));
      Files.createDirectories(copy.getParent());
      Files.write(copy, bytes(file));
    }
  }

  private byte[] bytes(StoredFile file) {
    return storage.work().get(file.key()).orElseThrow();
  }
}
