package dev.hivespeedy.flink;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.table.FixedLayout;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.Tables;
import dev.hivespeedy.table.WrittenTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes up the edits of a resource's file, and logs what came of each. A process has one for each
 * resource, so that a task which restarts during an invalid edit finds the last valid settings.
 */
final class ResourceEdits {
  private static final Logger LOG = LoggerFactory.getLogger(ResourceEdits.class);
  private static final Map<ResourceFile, ResourceEdits> ALL = new ConcurrentHashMap<>();

  private record Setting(String name, Function<Table, @Nullable Object> value) {}

  private static final List<Setting> LIVE =
      List.of(
          new Setting("spec.startFrom", Table::startFrom),
          new Setting("spec.lateFiles", Table::lateFiles),
          new Setting("spec.badData", Table::badData),
          new Setting("spec.rebuilds", Table::rebuilds),
          new Setting("spec.latencyObjective", Table::latencyObjective));
  private static final List<Setting> FIXED =
      List.of(
          new Setting("metadata", Table::pipeline),
          new Setting("spec.source", Table::source),
          new Setting(
              "spec.table", t -> List.of(t.encoding(), t.targetFileBytes(), t.partitioning())),
          new Setting("spec.table.workLocation", Table::workLocation),
          new Setting("spec.table.catalog", Table::catalog),
          new Setting("spec.staging", Table::staging),
          new Setting("spec.s3", Table::s3),
          new Setting("spec.flink", Table::flink));

  private final FixedLayout layout;
  private final WrittenTable atStart;
  private ResourceText seen;
  private Table table;

  private ResourceEdits(ResourceFile resource) {
    this.table = resource.table();
    this.layout = resource.layout();
    this.seen = resource.file();
    this.atStart = seen.asWritten();
  }

  static ResourceEdits of(ResourceFile resource) {
    return ALL.computeIfAbsent(resource, ResourceEdits::new);
  }

  /** Reads the file, and gives the settings that are in force. */
  synchronized Table read() {
    try {
      ResourceText current = ResourceText.read(Path.of(seen.path()));
      if (!current.equals(seen)) {
        seen = current;
        takeUp(current.asWritten());
      }
    } catch (InvalidTableException e) {
      LOG.warn(
          "{} is not valid, so the earlier settings stay: {}",
          seen.path(),
          e.problems().stream().map(Problem::toString).collect(joining("; ")));
    } catch (IOException e) {
      // An editor or the kubelet is replacing the file.
      LOG.debug("Cannot read {}", seen.path(), e);
    }
    return table;
  }

  private void takeUp(WrittenTable written) {
    // The rebuilds of another table, with other periods, mean nothing for this one.
    List<Problem> refused = Tables.checkChange(atStart, written);
    if (!refused.isEmpty()) {
      throw new InvalidTableException(refused);
    }
    Table edited = written.settle(layout);
    Table taken = withSettingsOf(edited);
    String live = changed(LIVE, table, taken);
    if (!live.isEmpty()) {
      LOG.info("Took up the edit of {}", live);
    }
    String fixed = changed(Stream.concat(FIXED.stream(), LIVE.stream()).toList(), taken, edited);
    if (!fixed.isEmpty()) {
      LOG.warn("The edit of {} takes effect only after a restart", fixed);
    }
    table = taken;
  }

  private static String changed(List<Setting> settings, Table before, Table after) {
    return settings.stream()
        .filter(each -> !Objects.equals(each.value().apply(before), each.value().apply(after)))
        .map(Setting::name)
        .collect(joining(", "));
  }

  private Table withSettingsOf(Table edited) {
    // A rebuild that comes with new columns would run with the old ones, and then count as done.
    boolean sameRows =
        edited.encoding().equals(table.encoding())
            && edited.layout().equals(table.layout())
            && Objects.equals(edited.catalog(), table.catalog())
            && edited.source().layout().equals(table.source().layout());
    Table builds = sameRows ? edited : table;
    return new Table(
        table.pipeline(),
        table.source(),
        table.location(),
        table.workLocation(),
        table.encoding(),
        table.targetFileBytes(),
        table.partitioning(),
        table.catalog(),
        builds.startFrom(),
        edited.lateFiles(),
        builds.badData(),
        builds.rebuilds(),
        edited.latencyObjective(),
        table.staging(),
        table.s3(),
        table.flink(),
        builds.settingsId());
  }
}
