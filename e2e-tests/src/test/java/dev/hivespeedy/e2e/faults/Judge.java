package dev.hivespeedy.e2e.faults;

import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hivespeedy.e2e.faults.Baskets.Filter;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Holds what a reader found against the generator's rows. One thread judges. */
final class Judge {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Store table;
  private final TableFormat format;
  private final Events events;
  private final Path copy;
  private final Map<Integer, Integer> owed = new ConcurrentHashMap<>();
  private final Map<Integer, Set<Filter>> filters = new ConcurrentHashMap<>();
  private final Map<StoredFile, Ids> contents = new HashMap<>();

  Judge(Store table, TableFormat format, Events events, Path folder) {
    this.table = table;
    this.format = format;
    this.events = events;
    this.copy = folder.resolve("table-file");
  }

  /** From now on, the day's {@code _SUCCESS} vouches for its first so many raw files. */
  void owe(int day, int rawFiles) {
    owed.put(day, rawFiles);
  }

  /** From now on, all raw files of the day's revision must have gone through one of these. */
  void allow(int day, Filter... choices) {
    filters.put(day, Set.of(choices));
  }

  /** Every version of every table file that was read, with its rows. */
  Map<StoredFile, Ids> contents() {
    return contents;
  }

  /**
   * Fails unless each file has the generator's rows, and they are what {@code _SUCCESS} promises.
   *
   * @throws StoreException.Gone if a file has been removed since the look
   */
  void judge(Look look) throws IOException {
    for (StoredFile file : look.files()) {
      if (!contents.containsKey(file)) {
        contents.put(file, read(look.day(), file));
      }
    }
    if (look.success().isPresent()) {
      judge(look, JSON.readTree(look.success().get()));
    }
  }

  /** A late commit publishes under the older marker, so one newer build may show in part. */
  private void judge(Look look, JsonNode success) {
    assertThat(owed).as("days whose wait is over").containsKey(look.day());
    List<StoredFile> files = look.files().stream().sorted(comparingInt(Judge::build)).toList();
    int count = success.get("files").asInt();
    assertThat(files).as("table files").hasSizeGreaterThanOrEqualTo(count);
    List<StoredFile> marked = files.subList(0, count);
    List<StoredFile> newer = files.subList(count, files.size());

    var ids = new Ids(events.rowsPerFile());
    marked.forEach(file -> ids.addAll(contents.get(file), file.key()));
    Set<Integer> rawFiles = ids.wholeRawFiles();
    assertThat(rawFiles)
        .as("raw files")
        .containsAll(IntStream.range(0, owed.get(look.day())).boxed().toList());
    long own = rawFiles.stream().filter(number -> number < Events.SPILL).count();
    Map<String, Long> counts = new HashMap<>(countsOfRecords(look.day(), ids, success));
    // Each of the day's own files ends with a line that is not JSON.
    counts.merge("records", own, Long::sum);
    counts.merge("rejected", own, Long::sum);
    counts.put("rows", ids.count());
    counts.put("rawFiles", (long) rawFiles.size());
    counts.put("partitions", marked.stream().map(Judge::partition).distinct().count());
    counts.forEach(
        (name, found) -> assertThat(success.get(name).asLong()).as(name).isEqualTo(found));

    newer.forEach(file -> ids.addAll(contents.get(file), file.key()));
    assertThat(newer.stream().map(Judge::build).distinct())
        .as("builds that _SUCCESS does not count")
        .hasSizeLessThan(2);
  }

  /** What the well-formed records behind these rows must add to the counts. */
  private Map<String, Long> countsOfRecords(int day, Ids ids, JsonNode success) {
    if (!events.transform()) {
      return Map.of("records", ids.count(), "expanded", 0L, "filtered", 0L, "duplicates", 0L);
    }
    Set<Integer> rawFiles = ids.wholeRawFiles();
    BitSet missing = events.baskets().twinsIn(day, rawFiles);
    missing.andNot(ids.twins());
    assertThat(missing.cardinality()).as("keys of twins that have no row").isZero();
    Set<Filter> allowed = filters.getOrDefault(day, Set.of(Filter.FIRST));
    return allowed.stream()
        .map(filter -> events.baskets().counts(rawFiles.size(), ids.twins().cardinality(), filter))
        .filter(counts -> counts.get("filtered") == success.get("filtered").asLong())
        .findAny()
        .orElseThrow(() -> new AssertionError(success + " is not filtered by one of " + allowed));
  }

  private Ids read(int day, StoredFile file) throws IOException {
    try (InputStream in = table.open(file)) {
      Files.copy(in, copy, StandardCopyOption.REPLACE_EXISTING);
    }
    var ids = new Ids(events.rowsPerFile());
    String action = partition(file).substring((Events.PARTITION_COLUMN + "=").length());
    Baskets baskets = events.baskets();
    format.read(
        copy,
        Long.MAX_VALUE,
        cells -> {
          Events.Row row = events.row(day, (Long) cells.get(0));
          List<?> expected = events.transform() ? baskets.cells(row) : row.cells();
          if (!expected.equals(cells) || !row.action().equals(action)) {
            throw new AssertionError(file.key() + " has " + cells + " for " + row);
          }
          if (events.transform() && row.id() < 0) {
            ids.addTwin(baskets.identity(row), baskets.fileOf(row.id()), file.key());
          } else {
            ids.add(row.id(), file.key());
          }
        });
    return ids;
  }

  private static String partition(StoredFile file) {
    String[] names = file.key().split("/", -1);
    return names[names.length - 2];
  }

  private static int build(StoredFile file) {
    return FileKeys.buildOfTableFile(file.key())
        .orElseThrow(() -> new AssertionError(file.key() + " is no build's file"));
  }
}
