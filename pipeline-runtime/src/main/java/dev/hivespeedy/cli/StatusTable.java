package dev.hivespeedy.cli;

import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PeriodStatus;
import java.io.PrintWriter;
import java.util.List;

/** Periods, for a person. */
final class StatusTable {
  private static final String ROW = "%-13s  %-9s  %8s  %9s  %15s  %9s%n";

  private StatusTable() {}

  static void print(List<PeriodStatus> periods, PrintWriter out) {
    if (periods.isEmpty()) {
      out.println("No period has begun yet.");
      return;
    }
    out.printf(ROW, "PERIOD", "STATE", "REVISION", "RAW FILES", "ROWS", "REJECTED");
    for (PeriodStatus period : periods) {
      out.printf(
          ROW,
          period.period(),
          period.state(),
          period.revision() == 0 ? "-" : period.revision(),
          Words.number(period.rawFiles()),
          Words.number(period.rows()),
          Words.number(period.rejected()));
      if (period.reason() != null) {
        out.println("  " + period.holdReason() + ": " + Words.printable(period.reason()));
      }
      if (period.heldLateFiles() > 0) {
        out.println(
            "  "
                + Words.count(period.heldLateFiles(), "late file")
                + " set aside by lateFiles.policy");
      }
    }
  }

  static int exitStatus(List<PeriodStatus> periods) {
    boolean held = periods.stream().anyMatch(period -> period.state() == PeriodState.HELD);
    return held ? Exit.ATTENTION : Exit.DONE;
  }
}
