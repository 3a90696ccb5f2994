package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.catalog.CatalogField;
import dev.hivespeedy.catalog.TimeKeys;
import dev.hivespeedy.cli.init.job.TargetColumns.Filled;
import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.cli.init.script.RunTime;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.PeriodCalendar;
import dev.hivespeedy.table.TimeColumn;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the leading partition columns that name the period. It computes their values, and looks for
 * the patterns that give the same ones from the time of the raw folder.
 */
record TargetPeriod(RawPeriod raw, Checker checker, Findings findings) {
  /** An expression over the raw folder's time must agree with its pattern at these times too. */
  private static final List<LocalDateTime> PROBES =
      List.of(LocalDateTime.of(2022, 1, 2, 3, 0), LocalDateTime.of(2024, 12, 31, 23, 0));

  /** Is empty if the columns are refused. */
  List<TimeColumn> find(List<Filled> partitions, int line) {
    List<Filled> leading = partitions.stream().takeWhile(this::isKnownFromFolder).toList();
    List<CatalogField> keys =
        leading.stream().map(it -> new CatalogField(it.name(), it.type())).toList();
    List<List<String>> samples =
        Stream.concat(Stream.of(raw.start()), PROBES.stream())
            .map(time -> leading.stream().map(column -> valueAt(column, time)).toList())
            .toList();
    var timeKeys = new TimeKeys(new PeriodCalendar(raw.grain(), ZoneOffset.UTC), keys, samples);
    List<TimeColumn> time = timeKeys.guess().orElse(List.of());
    if (time.isEmpty()) {
      if (partitions.stream().noneMatch(column -> column.value().isBroken())) {
        findings.refuse(line, whyNoTime(partitions));
      }
      return time;
    }
    if (timeKeys.isAmbiguous()) {
      findings.note(
          "The job's day fits more than one pattern, such as MM and M. Check partitioning.time.");
    }
    for (int i = 0; i < time.size(); i++) {
      check(leading.get(i), time.get(i).pattern());
      if (leading.get(i).type() != Primitive.STRING) {
        findings.note(
            "If the pipeline creates the table in a catalog, its time columns will be strings. Create it first to keep their types.");
      }
    }
    return time;
  }

  private boolean isKnownFromFolder(Filled column) {
    return !column.value().isBroken()
        && column.value().leaves().stream()
            .allMatch(leaf -> leaf.kind() == Leaf.Kind.CLOCK || raw.patterns().containsKey(leaf));
  }

  private String valueAt(Filled column, LocalDateTime time) {
    return checker.evaluate(column.converted(), raw.valuesAt(time)).orElse("NULL");
  }

  private void check(Filled column, String pattern) {
    boolean followsFolder = column.value().uses(Leaf.Kind.FOLDER);
    int line = column.value().line();
    if (!followsFolder && raw.readsAllDays()) {
      findings.refuse(
          line,
          "the job writes one day, but no filter limits it to that day's raw files; add one such as %s = '${dt}'"
              .formatted(raw.patterns().keySet().iterator().next().name()));
      return;
    }
    Stream.concat(Stream.of(raw.start()), followsFolder ? PROBES.stream() : Stream.empty())
        .filter(time -> !valueAt(column, time).equals(RunTime.format(time, pattern)))
        .findFirst()
        .ifPresent(
            time ->
                findings.refuse(
                    line,
                    "the job puts the raw files of %s into %s=%s, but a period is made of its own files; use one time for both"
                        .formatted(
                            RunTime.format(
                                time, raw.grain() == Grain.DAY ? "yyyy-MM-dd" : "yyyy-MM-dd'T'HH"),
                            column.name(),
                            valueAt(column, time))));
  }

  private String whyNoTime(List<Filled> partitions) {
    if (!partitions.isEmpty() && partitions.get(0).value().uses(Leaf.Kind.RECORD)) {
      return "the first partition column, %s, comes from the record, but must name the day that the job reads; write it as in PARTITION (dt = '${dt}'), and if it is the record's time, set partitioning.eventTime in the resource"
          .formatted(partitions.get(0).name());
    }
    return raw.grain() == Grain.DAY
        ? "the table's first partition columns must name the day that the job reads, as in dt=2021-05-29 or year=2021/month=05/day=29"
        : "the job uses the raw folder's hour, so the table's first partition columns must name that, as in dt=2021-05-29/hour=13";
  }
}
