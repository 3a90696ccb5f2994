package dev.hivespeedy.cli;

import dev.hivespeedy.status.CountColumn;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.status.StatusLine;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Prints the periods as a table for a terminal. */
final class StatusTable {
  private record Column(String heading, boolean isNumber, Function<StatusLine, String> cell) {
    String fit(String text, int width) {
      return isNumber ? StringUtils.leftPad(text, width) : StringUtils.rightPad(text, width);
    }
  }

  private StatusTable() {}

  private static List<Column> columns(Overview overview) {
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("PERIOD", false, StatusLine::period));
    columns.add(new Column("STATE", false, line -> line.state().label()));
    columns.add(new Column("REVISION", true, StatusLine::revision));
    columns.add(new Column("RAW FILES", true, StatusLine::rawFiles));
    for (CountColumn count : CountColumn.shownFor(overview.periods())) {
      columns.add(new Column(count.name(), true, line -> count.cell(line.counts())));
    }
    columns.add(new Column("LATENCY", true, StatusLine::latency));
    columns.add(new Column("WAITING FOR", false, StatusLine::waitingFor));
    return columns;
  }

  static void print(Overview overview, Instant now, PrintWriter out) {
    List<StatusLine> lines =
        overview.periods().stream()
            .map(report -> StatusLine.of(report, overview.table(), now))
            .toList();
    if (lines.isEmpty()) {
      return;
    }
    List<Column> columns = columns(overview);
    int[] widths = columns.stream().mapToInt(column -> width(column, lines)).toArray();
    out.println(row(columns, widths, Column::heading));
    for (StatusLine line : lines) {
      out.println(row(columns, widths, column -> column.cell().apply(line)));
      line.notes().forEach(note -> out.println("  " + note));
    }
  }

  private static int width(Column column, List<StatusLine> lines) {
    return lines.stream()
        .map(column.cell())
        .mapToInt(String::length)
        .reduce(column.heading().length(), Math::max);
  }

  private static String row(List<Column> columns, int[] widths, Function<Column, String> text) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> columns.get(i).fit(text.apply(columns.get(i)), widths[i]))
        .collect(Collectors.joining("  "))
        .stripTrailing();
  }

  static int exitStatus(Overview overview) {
    boolean held = overview.periods().stream().anyMatch(report -> report.hold().isPresent());
    return held ? Exit.ATTENTION : Exit.DONE;
  }
}
