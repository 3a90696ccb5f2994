package dev.hivespeedy.table;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.api.internal.Remedies;
import dev.hivespeedy.api.internal.Syntax;
import dev.hivespeedy.table.WrittenTable.Inherited;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the edits that would make a table's new files disagree with its old ones. {@code
 * ChangeRules} has the API server do the same.
 */
final class Changes {
  private static final String NEW_TABLE = "create a new table at another location";

  private final WrittenTable previous;
  private final WrittenTable next;
  private final List<Problem> problems = new ArrayList<>();

  private Changes(WrittenTable previous, WrittenTable next) {
    this.previous = previous;
    this.next = next;
  }

  static List<Problem> refused(WrittenTable previous, WrittenTable next) {
    Changes changes = new Changes(previous, next);
    changes.immutable("location", table -> table.location().toString());
    if (hasCustomWorkLocation(previous.withDefaultLayout())) {
      changes.immutable("workLocation", table -> table.workLocation().toString());
    }
    changes.immutable("format", table -> table.encoding().format().label());
    changes.inheritable(Inherited.SERDE, "serde", table -> table.encoding().serde().label());
    changes.immutable(
        "partitioning.period", table -> table.partitioning().calendar().grain().label());
    if (!isRespelled(zone(previous.withDefaultLayout()), zone(next.withDefaultLayout()))) {
      changes.immutable("partitioning.timeZone", table -> zone(table).getId());
    }
    changes.inheritable(Inherited.TIME, "partitioning.time", Changes::timeColumns);
    changes.inheritable(Inherited.DYNAMIC, "partitioning.dynamic", Changes::dynamicColumns);
    changes.immutable(
        "partitioning.eventTime",
        table -> describe(table.partitioning().eventTime()),
        NEW_TABLE + ". " + Remedies.CORRECT_EVENT_TIME);
    List<Column> before = previous.withDefaultLayout().encoding().listedColumns().orElse(List.of());
    next.withDefaultLayout()
        .encoding()
        .listedColumns()
        .ifPresent(after -> changes.problems.addAll(toColumns(before, after)));
    return List.copyOf(changes.problems);
  }

  /**
   * A table at its default work location may still be given another, which 0.1.0's tables need. If
   * the ledger is at the default work location already, the pipeline refuses to start.
   */
  private static boolean hasCustomWorkLocation(Table table) {
    return table.hasSeparateWorkLocation()
        && !Table.defaultWorkLocation(table.location()).equals(Optional.of(table.workLocation()));
  }

  /** What is left to the catalog is not known here. The pipeline holds it against its ledger. */
  private void inheritable(Inherited inherited, String field, Function<Table, String> value) {
    if (!previous.inherits(inherited) && !next.inherits(inherited)) {
      immutable(field, value);
    }
  }

  private void immutable(String field, Function<Table, String> value) {
    immutable(field, value, NEW_TABLE);
  }

  private void immutable(String field, Function<Table, String> value, String otherRemedy) {
    String before = value.apply(previous.withDefaultLayout());
    String after = value.apply(next.withDefaultLayout());
    if (!before.equals(after)) {
      problems.add(
          new Problem(
              "spec.table." + field,
              "cannot change from %s to %s; put it back, or %s"
                  .formatted(before, after, otherRemedy)));
    }
  }

  /** Readers find an RCFile's columns by position, so every old column keeps its place. */
  static List<Problem> toColumns(List<Column> before, List<Column> after) {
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

  /** The API server cannot tell that two names, such as Japan and Asia/Tokyo, are one zone. */
  private static boolean isRespelled(ZoneId before, ZoneId after) {
    return before.getRules().equals(after.getRules())
        && (before.equals(after)
            || before.getId().matches(Syntax.UTC)
            || (before.getId().matches(Syntax.OFFSET) && after.getId().matches(Syntax.OFFSET)));
  }

  private static ZoneId zone(Table table) {
    return table.partitioning().calendar().zone();
  }

  private static String timeColumns(Table table) {
    return table.partitioning().time().stream()
        .map(column -> column.name() + " as " + MessageText.quote(column.pattern()))
        .collect(joining(", ", "[", "]"));
  }

  private static String dynamicColumns(Table table) {
    return table.partitioning().dynamic().stream()
        .map(column -> column.name() + " as " + column.type())
        .collect(joining(", ", "[", "]"));
  }

  static String describe(@Nullable EventTime time) {
    if (time == null) {
      return "none";
    }
    String format = time.format() == null ? "" : " as " + MessageText.quote(time.format());
    String lead = time.maxLead() == null ? "" : " and maxLead " + Durations.format(time.maxLead());
    return "%s%s with maxLag %s%s"
        .formatted(Tables.path(time.from()), format, Durations.format(time.maxLag()), lead);
  }
}
