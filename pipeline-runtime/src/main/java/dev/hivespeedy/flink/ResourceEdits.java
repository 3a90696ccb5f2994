package dev.hivespeedy.flink;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.api.HiveSpeedyTableSpecBuilder;
import dev.hivespeedy.table.EditRules;
import dev.hivespeedy.table.FixedLayout;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.LiveSetting;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.WrittenTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies the edits of a resource's file that need no restart, and logs the result of each edit. A
 * process keeps one instance for each resource, so a task that restarts while the file is invalid
 * still gets the last valid settings.
 */
final class ResourceEdits {
  private static final Logger LOG = LoggerFactory.getLogger(ResourceEdits.class);
  private static final Map<SettledResource, ResourceEdits> INSTANCES = new ConcurrentHashMap<>();

  private final WrittenTable atStart;
  private final FixedLayout layout;
  private ResourceText lastRead;
  private Table inForce;

  private ResourceEdits(SettledResource resource) {
    this.lastRead = resource.file();
    this.atStart = lastRead.asWritten();
    this.layout = resource.layout();
    this.inForce = atStart.settle(layout);
  }

  static ResourceEdits of(SettledResource resource) {
    return INSTANCES.computeIfAbsent(resource, ResourceEdits::new);
  }

  /** Reads the file, and returns the table with the settings that are now in force. */
  synchronized Table read() {
    try {
      ResourceText current = ResourceText.read(Path.of(lastRead.path()));
      if (!current.equals(lastRead)) {
        lastRead = current;
        apply(current.asWritten());
      }
    } catch (InvalidTableException e) {
      LOG.warn(
          "{} is not valid, so the earlier settings stay: {}",
          lastRead.path(),
          e.problems().stream().map(Problem::toString).collect(joining("; ")));
    } catch (IOException e) {
      // An editor or the kubelet is replacing the file.
      LOG.debug("Cannot read {}", lastRead.path(), e);
    }
    return inForce;
  }

  private void apply(WrittenTable edit) {
    // A file that now describes another table is ignored whole: its rebuilds are not for this one.
    List<Problem> refused = EditRules.check(atStart, edit);
    if (!refused.isEmpty()) {
      throw new InvalidTableException(refused);
    }
    Table edited = edit.settle(layout);
    Table before = inForce;
    inForce = LiveSetting.apply(before, edited);
    List<String> applied = LiveSetting.differing(before, inForce);
    if (!applied.isEmpty()) {
      LOG.info("Took up the edit of {}", paths(applied.stream()));
    }
    if (!edited.pipeline().equals(inForce.pipeline())) {
      LOG.warn("The edit of metadata takes effect only after a restart");
    }
    String waiting =
        paths(
            Stream.concat(
                otherEditedFields(edit), LiveSetting.differing(inForce, edited).stream()));
    if (!waiting.isEmpty() && !edited.equals(inForce)) {
      LOG.warn("The edit of {} takes effect only after a restart", waiting);
    }
  }

  /** The fields of the spec that have changed since the start and are not live settings. */
  private Stream<String> otherEditedFields(WrittenTable edit) {
    var original = HiveSpeedyTableSpecBuilder.stream(atStart.spec()).toList();
    return HiveSpeedyTableSpecBuilder.stream(edit.spec())
        .filter(field -> !original.contains(field))
        .map(Map.Entry::getKey)
        .filter(name -> !LiveSetting.fields().contains(name));
  }

  private static String paths(Stream<String> fields) {
    return fields.map(field -> "spec." + field).collect(joining(", "));
  }
}
