package dev.hivespeedy.format.statistics;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.format.JoinedFile;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Random rows of {@link EdgeColumn#ALL}, in several chunks. Each chunk has only a few of a column's
 * values, or only nulls, so that statistics rule much out. The column {@code id} numbers the rows.
 */
final class EdgeRows {
  /** Parquet ends a page after this many rows, and ORC a group of rows after half as many. */
  private static final int PAGE_ROWS = 20_480;

  /** So many rows, from {@code first} on, have these values. A column that is absent is null. */
  private record Run(int first, int rows, Map<String, Object> values) {}

  private final List<Run> runs = new ArrayList<>();
  private final List<List<String>> chunks = new ArrayList<>();
  private int count;

  /** With {@code paged}, the last chunk has several pages and groups of rows. */
  EdgeRows(Random random, boolean paged) {
    for (int left = random.nextInt(4); left >= 0; left--) {
      List<String> records = new ArrayList<>();
      addSection(random, records);
      if (paged && left == 0) {
        addRun(records, PAGE_ROWS, Map.of());
        addSection(random, records);
      }
      chunks.add(records);
    }
  }

  static Table table(Path folder, FileFormat format) {
    String columns = EdgeColumn.ALL.stream().map(EdgeColumn::yaml).collect(joining(", "));
    return Fixtures.edited(
        folder,
        "columns: [{name: id, type: int}]",
        "format: %s\n    columns: [{name: id, type: int}, %s]".formatted(format.label(), columns));
  }

  static <T> T any(Random random, List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private void addSection(Random random, List<String> records) {
    List<EdgeColumn> filled = EdgeColumn.ALL.stream().filter(it -> random.nextInt(5) > 0).toList();
    for (int rows = 1 + random.nextInt(3); rows > 0; rows--) {
      Map<String, Object> values = new HashMap<>();
      for (EdgeColumn column : filled) {
        if (random.nextInt(6) > 0) {
          values.put(column.path(), any(random, column.values()));
        }
      }
      addRun(records, 1, values);
    }
  }

  private void addRun(List<String> records, int rows, Map<String, Object> values) {
    var members = new StringJoiner("");
    for (EdgeColumn column : EdgeColumn.ALL) {
      if (values.containsKey(column.path())) {
        members.add("," + column.json(values.get(column.path())));
      }
    }
    runs.add(new Run(count, rows, values));
    for (int i = 0; i < rows; i++) {
      records.add("{\"id\":" + count++ + members + "}");
    }
  }

  static List<Column> columns() {
    return table(Path.of("/"), FileFormat.PARQUET).encoding().listedColumns().orElseThrow();
  }

  Path write(Path file, TableFormat format) throws IOException {
    return JoinedFile.write(file, format, columns(), chunks, (why, record) -> fail(why.reason()));
  }

  int count() {
    return count;
  }

  /** The ids that a full scan and the filter give. */
  BitSet matching(Filter filter) {
    return where(filter.column(), filter::matches);
  }

  BitSet where(EdgeColumn column, Predicate<@Nullable Object> condition) {
    var ids = new BitSet();
    runs.stream()
        .filter(run -> condition.test(run.values().get(column.path())))
        .forEach(run -> ids.set(run.first(), run.first() + run.rows()));
    return ids;
  }
}
