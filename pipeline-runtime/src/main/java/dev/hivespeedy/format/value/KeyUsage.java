package dev.hivespeedy.format.value;

import dev.hivespeedy.api.UnmatchedRecordPolicy;
import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.SimilarPaths;
import dev.hivespeedy.format.json.WatchedPath;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.RecordRules;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The keys that a table reads, and which of them the records so far have had. It outlasts the
 * {@link RowConverter}s that fill it in. One thread.
 */
public final class KeyUsage {
  private final List<Column> columns;
  private final RecordRules rules;
  private final SimilarPaths similar;

  /** One bit for each data column and then each dynamic column whose key no record has had. */
  private final BitSet absent = new BitSet();

  public KeyUsage(List<Column> columns, RecordRules rules) {
    this.columns = columns;
    this.rules = rules;
    similar = SimilarPaths.among(columns, rules.dynamic());
    absent.set(0, columns.size() + rules.dynamic().size());
    IntStream.range(0, columns.size())
        .filter(i -> columns.get(i).isRetired())
        .forEach(absent::clear);
  }

  /** The names of the data and dynamic columns whose keys no record has had. */
  public List<String> absentColumns() {
    return absent.stream()
        .mapToObj(
            i ->
                i < columns.size()
                    ? columns.get(i).name()
                    : rules.dynamic().get(i - columns.size()).name())
        .toList();
  }

  /** The dynamic columns whose keys no record has had. */
  public List<DynamicColumn> absentDynamicColumns() {
    return absent.stream()
        .filter(i -> i >= columns.size())
        .mapToObj(i -> rules.dynamic().get(i - columns.size()))
        .toList();
  }

  JsonScanner newScanner() {
    return new JsonScanner(similar);
  }

  /** The paths that are read for no data column: the dynamic columns', then the event time's. */
  List<List<String>> otherPaths() {
    return Stream.concat(
            rules.dynamic().stream().map(DynamicColumn::from),
            Stream.ofNullable(rules.eventTime()).map(EventTime::from))
        .toList();
  }

  /** Notes a record, given the data columns' paths followed by the {@link #otherPaths}. */
  void note(WatchedPath[] paths) {
    for (int i = absent.nextSetBit(0); i >= 0; i = absent.nextSetBit(i + 1)) {
      if (!paths[i].value().isMissing()) {
        absent.clear(i);
      }
    }
  }

  boolean rejectsUnmatched() {
    return rules.unmatchedRecord() == UnmatchedRecordPolicy.REJECT;
  }
}
