package dev.hivespeedy.table;

import dev.hivespeedy.api.internal.Remedies;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the edits that would make a table's new files disagree with its old ones. */
public final class EditRules {
  private EditRules() {}

  /**
   * Returns the reasons why {@code previous} cannot be edited into {@code next}, if there are any.
   */
  public static List<Problem> check(WrittenTable previous, WrittenTable next) {
    Table before = previous.withDefaultLayout();
    Table after = next.withDefaultLayout();
    List<Problem> problems = new ArrayList<>();
    for (ImmutableField field : ImmutableField.values()) {
      boolean inherited =
          field.inheritedAs().filter(it -> previous.inherits(it) || next.inherits(it)).isPresent();
      if (!inherited && !field.allowsEdit(before, after)) {
        problems.add(
            new Problem(
                "spec.table." + field.path(),
                "cannot change from %s to %s; put it back, or create a new table at another location%s"
                    .formatted(
                        field.describe(before),
                        field.describe(after),
                        field.advice().map(advice -> ". " + advice).orElse(""))));
      }
    }
    List<Column> oldColumns = before.encoding().listedColumns().orElse(List.of());
    after
        .encoding()
        .listedColumns()
        .ifPresent(columns -> problems.addAll(checkColumns(oldColumns, columns)));
    return List.copyOf(problems);
  }

  /** Whether a table that began as {@code origin} can go on as {@code table}. */
  public static boolean fitsOrigin(Table origin, Table table) {
    return Stream.of(ImmutableField.values())
        .allMatch(field -> field.keepsFilesValid(origin, table));
  }

  /** Checks that columns were only appended. Readers find an RCFile's columns by their position. */
  public static List<Problem> checkColumns(List<Column> before, List<Column> after) {
    List<Problem> refused = new ArrayList<>();
    List<String> oldNames =
        before.stream().map(column -> MessageText.lower(column.name())).toList();
    List<String> newNames = after.stream().map(column -> MessageText.lower(column.name())).toList();
    boolean shifted = false;
    for (int i = 0; i < before.size(); i++) {
      Column old = before.get(i);
      int at = newNames.indexOf(oldNames.get(i));
      if (at < 0) {
        shifted = true;
        refused.add(
            inColumns(
                "",
                "%s was removed or renamed, but columns are append-only; put it back as column %d (to read another key, set its from)"
                    .formatted(old.name(), i + 1)));
        continue;
      }
      if (at != i && !shifted) {
        // The columns after the first one out of place have moved only because it did.
        shifted = true;
        refused.add(
            inColumns(
                "[" + at + "]",
                "%s was moved, but columns are append-only; put it back as column %d, and add new columns at the end"
                    .formatted(old.name(), i + 1)));
      }
      if (!typeOf(old).equals(typeOf(after.get(at)))) {
        refused.add(
            inColumns(
                "[" + at + "].type",
                "%s cannot change from %s to %s; %s"
                    .formatted(old.name(), old.type(), after.get(at).type(), Remedies.RETYPE)));
      }
    }
    return refused;
  }

  private static String typeOf(Column column) {
    return MessageText.lowerAscii(column.type()).replace(" ", "");
  }

  private static Problem inColumns(String below, String message) {
    return new Problem(ColumnReader.COLUMNS + below, message);
  }

  /** Describes the settings of an event time, for a message. */
  public static String describe(@Nullable EventTime time) {
    if (time == null) {
      return "none";
    }
    String origin = time.expr() == null ? Tables.path(time.from()) : "expr " + time.expr();
    String format = time.format() == null ? "" : " as " + MessageText.quote(time.format());
    String lead = time.maxLead() == null ? "" : " and maxLead " + Durations.format(time.maxLead());
    return "%s%s with maxLag %s%s".formatted(origin, format, Durations.format(time.maxLag()), lead);
  }
}
