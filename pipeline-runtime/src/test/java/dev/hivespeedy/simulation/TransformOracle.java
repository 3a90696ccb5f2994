package dev.hivespeedy.simulation;

import static dev.hivespeedy.simulation.Oracle.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.simulation.ItemLogs.Item;
import dev.hivespeedy.simulation.RawLogs.Kind;
import dev.hivespeedy.simulation.RawLogs.Row;
import dev.hivespeedy.simulation.RawLogs.Version;
import dev.hivespeedy.table.Period;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The part of a {@link PeriodOracle} that judges the rows and counts of a {@link TransformedTable}.
 * It never reads the transform that a build has pinned. It knows from the user's edits which filter
 * each revision must have.
 */
final class TransformOracle {
  /**
   * What a commit's revision was made of.
   *
   * @param filter the number of the filter in force when its last full build began. Late builds and
   *     compactions keep that filter
   * @param read the keys of the raw files that its builds have receipts for
   */
  private record Revision(int filter, Set<String> read) {}

  private final World world;
  private final Period period;
  private final NavigableMap<Integer, Revision> revisions =
      new TreeMap<>(Map.of(0, new Revision(0, Set.of())));

  TransformOracle(World world, Period period) {
    this.world = world;
    this.period = period;
  }

  void committed(int commit, JsonNode build, BuildReads reads) {
    Revision before = revisionOf(commit);
    String kind = build.get("kind").asText();
    Set<String> read = new HashSet<>(kind.equals("late") ? before.read() : Set.of());
    read.addAll(reads.keysOf(BuildId.parse(build.get("id").asText()).number()));
    Instant began = Instant.parse(build.get("startedAt").asText());
    int filter = kind.equals("full") ? world.settings.filters.filterAt(began) : before.filter();
    revisions.put(commit, new Revision(filter, read));
  }

  private Revision revisionOf(int commit) {
    return revisions.floorEntry(commit).getValue();
  }

  /** These files may leave no row, so only their receipts show that a revision holds them. */
  List<Version> redundantFiles(int commit) {
    if (!world.variant.transforms()) {
      return List.of();
    }
    Set<String> read = revisionOf(commit).read();
    return world.raw.current(period).stream()
        .filter(file -> file.kind() == Kind.REDUNDANT && read.contains(file.key()))
        .toList();
  }

  /** No key is in a partition twice, even while a late commit is adding its files. */
  void checkKeys(List<Row> visible) {
    if (!world.variant.has(TransformStep.DEDUPLICATE)) {
      return;
    }
    Set<String> keys = new HashSet<>();
    for (Row row : visible) {
      Item item = itemOf(row);
      check(
          item.id() == null || keys.add(ExpectedRows.identity(world.variant, item)),
          () -> "P1: the key " + item.id() + " of " + row + " is twice in " + visible);
    }
  }

  private Item itemOf(Row row) {
    return world.raw.items.recordsOf(world.raw.version(row.version())).stream()
        .flatMap(record -> record.items().stream())
        .filter(item -> item.row().equals(row))
        .findAny()
        .orElseThrow(() -> new AssertionError("P1: nobody uploaded " + row));
  }

  /** Checks that a commit has just the rows of these files, and gives the counts that it owes. */
  Counts checkRows(int commit, List<Row> rows, Collection<Version> held) {
    int color = FilterEdits.droppedColor(revisionOf(commit).filter());
    var expected = new ExpectedRows(world.variant, period, color);
    for (Version file : held) {
      boolean own = file.key().startsWith(RawLogs.folder(period));
      world.raw.items.recordsOf(file).forEach(record -> expected.add(record, own));
    }
    check(
        rows.size() == expected.choices().size()
            && expected.choices().stream().allMatch(it -> it.stream().anyMatch(rows::contains)),
        () -> "P1: " + rows + " is not one row of each of " + expected.choices());
    return expected.counts();
  }

  /** Whether a commit has every edit of the filter that came before a rebuild of its period. */
  boolean hasRebuiltWithEdits(int commit) {
    return world.settings.get().rebuilds().stream()
        .filter(rebuild -> rebuild.covers(period))
        .allMatch(
            rebuild ->
                revisionOf(commit).filter() >= world.settings.filters.filterWhenAsked(rebuild));
  }
}
