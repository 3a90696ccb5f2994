package dev.hivespeedy.format.orc;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.RecordReaderImpl;

/** Reads the statistics that an ORC file has for each group of rows. */
final class RowIndexes {
  private RowIndexes() {}

  /**
   * Finds the columns whose statistics could make a reader skip matching rows. A stripe's bounds
   * are merged from those of its row groups, so only the groups are checked.
   */
  static Set<String> unsafeColumns(Reader reader) throws IOException {
    TypeDescription schema = reader.getSchema();
    boolean[] all = new boolean[schema.getMaximumId() + 1];
    Arrays.fill(all, true);
    Set<String> unsafe = new HashSet<>();
    try (var rows = (RecordReaderImpl) reader.rows()) {
      for (int stripe = 0; stripe < reader.getStripes().size(); stripe++) {
        OrcProto.RowIndex[] indexes = rows.readRowIndex(stripe, all, all).getRowGroupIndex();
        for (int id = 1; id < indexes.length; id++) {
          TypeDescription column = schema.findSubtype(id);
          if (canBeFiltered(column) && isUnsafe(column, indexes)) {
            unsafe.add(column.getFullFieldName());
          }
        }
      }
    }
    return unsafe;
  }

  private static boolean isUnsafe(TypeDescription column, OrcProto.RowIndex[] indexes) {
    OrcProto.RowIndex index = indexes[column.getId()];
    for (int group = 0; group < index.getEntryCount(); group++) {
      OrcProto.ColumnStatistics statistics = index.getEntry(group).getStatistics();
      boolean hidesNulls =
          SafeStatistics.isStructField(column)
              && !statistics.getHasNull()
              && indexes[column.getParent().getId()].getEntry(group).getStatistics().getHasNull();
      if (hidesNulls || SafeStatistics.areUnsafe(statistics)) {
        return true;
      }
    }
    return false;
  }

  /** No reader skips rows by what lists and maps hold. */
  private static boolean canBeFiltered(TypeDescription column) {
    TypeDescription parent = column.getParent();
    return parent == null
        || (parent.getCategory() == TypeDescription.Category.STRUCT && canBeFiltered(parent));
  }
}
