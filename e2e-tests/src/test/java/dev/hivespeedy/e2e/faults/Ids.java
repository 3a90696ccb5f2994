package dev.hivespeedy.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The ids of some rows of one day, by raw file. Adding one twice is a failure. */
final class Ids {
  private final int rowsPerFile;
  private final Map<Integer, BitSet> byRawFile = new TreeMap<>();
  private final BitSet twins = new BitSet();

  Ids(int rowsPerFile) {
    this.rowsPerFile = rowsPerFile;
  }

  void add(long id, String tableFile) {
    BitSet rows = rowsOf(Math.toIntExact(id / rowsPerFile));
    int row = (int) (id % rowsPerFile);
    if (rows.get(row)) {
      throw new AssertionError(tableFile + " has row " + id + " twice");
    }
    rows.set(row);
  }

  /** Takes a twin by its {@link Baskets#identity}. The rest of its raw file must be there too. */
  void addTwin(int identity, int rawFile, String tableFile) {
    if (twins.get(identity)) {
      throw new AssertionError(tableFile + " has a key twice, once from raw file " + rawFile);
    }
    twins.set(identity);
    byRawFile.putIfAbsent(rawFile, new BitSet());
  }

  BitSet twins() {
    return twins;
  }

  void addAll(Ids others, String tableFile) {
    if (twins.intersects(others.twins)) {
      throw new AssertionError(tableFile + " has a key that another file of its partition has");
    }
    twins.or(others.twins);
    others.byRawFile.forEach(
        (rawFile, theirs) -> {
          BitSet rows = rowsOf(rawFile);
          if (rows.intersects(theirs)) {
            throw new AssertionError(tableFile + " doubles rows of raw file " + rawFile);
          }
          rows.or(theirs);
        });
  }

  long count() {
    return byRawFile.values().stream().mapToLong(BitSet::cardinality).sum() + twins.cardinality();
  }

  /** The numbers of the raw files. It is a failure if one is there only in part. */
  Set<Integer> wholeRawFiles() {
    byRawFile.forEach(
        (rawFile, rows) ->
            assertThat(rows.cardinality())
                .as("rows of raw file %d", rawFile)
                .isEqualTo(rowsPerFile));
    return Set.copyOf(byRawFile.keySet());
  }

  private BitSet rowsOf(int rawFile) {
    return byRawFile.computeIfAbsent(rawFile, unused -> new BitSet());
  }
}
