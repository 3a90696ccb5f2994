package dev.hivespeedy.status;

import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.ledger.model.RowCounts;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A period in words: one line of {@code speedy status}, and of the watcher's page.
 *
 * @param rawFiles with those that were found, while some are not read yet
 * @param notes why it is Held, what was kept out of it, and which columns found no key
 */
public record StatusLine(
    String period,
    PeriodState state,
    String revision,
    String rawFiles,
    RowCounts counts,
    String latency,
    String waitingFor,
    List<String> notes) {
  private static final String NONE = "-";

  public static StatusLine of(PeriodReport report, Table table, Instant now) {
    return new StatusLine(
        report.period().toString(),
        report.state(),
        report.committed().map(latest -> Integer.toString(latest.revision())).orElse(NONE),
        rawFiles(report),
        report.totals().counts(),
        report.latency(table.partitioning().calendar()).map(DisplayText::duration).orElse(NONE),
        new WaitReason(report, table, now).what().orElse(""),
        notes(report, table));
  }

  private static String rawFiles(PeriodReport report) {
    return report
        .build()
        .filter(build -> build.filesRead() < build.filesFound())
        .map(
            build -> {
              long before = build.isFull() ? 0 : report.totals().rawFiles();
              return DisplayText.number(before + build.filesRead())
                  + " of "
                  + DisplayText.number(before + build.filesFound());
            })
        .orElse(DisplayText.number(report.totals().rawFiles()));
  }

  private static List<String> notes(PeriodReport report, Table table) {
    Optional<String> hold =
        report.hold().map(held -> held.reason() + ": " + DisplayText.printable(held.message()));
    Optional<String> setAside =
        report
            .committed()
            .filter(latest -> latest.setAside() > 0)
            .map(
                latest ->
                    DisplayText.count(latest.setAside(), "late file")
                        + " set aside by lateFiles.policy");
    List<String> input =
        report.committed().map(latest -> InputNotes.of(latest.input(), table)).orElse(List.of());
    return Stream.of(hold.stream(), setAside.stream(), input.stream())
        .flatMap(notes -> notes)
        .toList();
  }
}
