package dev.hivespeedy.e2e.engines;

import static java.util.Map.entry;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hive 4.1 on local MapReduce. A plain SELECT takes a fraction of a second; a job takes several.
 */
public final class Hive extends SqlEngine {
  private static final Map<String, String> IN_ONE_PROCESS =
      Map.ofEntries(
          entry("hive.execution.engine", "mr"),
          entry("mapreduce.framework.name", "local"),
          entry("hive.exec.submit.local.task.via.child", "false"),
          entry("hive.exec.counters.pull.interval", "50"),
          // These need a HiveServer2, or the metastore's tables for transactions.
          entry("hive.materializedview.rewriting", "false"),
          entry("hive.notification.event.poll.interval", "0s"),
          entry("hive.query.results.cache.enabled", "false"),
          entry("hive.scheduled.queries.executor.enabled", "false"));

  private static @Nullable Hive shared;

  private Hive(Driver driver) {
    super(driver);
  }

  /** This JVM's Hive, on {@link Metastore#shared}. Do not close it. */
  public static synchronized Hive shared() {
    if (shared == null) {
      shared = start(Metastore.shared());
    }
    return shared;
  }

  public static Hive start(Metastore metastore) {
    return start(metastore, Tuning.QUICK_START);
  }

  public static Hive start(Metastore metastore, Tuning tuning) {
    return start("HiveSql", metastore, tuning);
  }

  /**
   * One for scripts: it takes SET and ADD JAR too, and they hold for the statements that follow.
   */
  public static Hive startForScripts(Metastore metastore) {
    return start("HiveScripts", metastore, Tuning.QUICK_START);
  }

  private static Hive start(String mainClass, Metastore metastore, Tuning tuning) {
    Path folder = Driver.newFolder("hive");
    Map<String, String> settings = new HashMap<>(IN_ONE_PROCESS);
    settings.putAll(Metastore.onMinio());
    settings.put("hive.metastore.uris", metastore.uri().toString());
    settings.put("hive.exec.scratchdir", folder.resolve("scratch").toString());
    settings.put("hadoop.tmp.dir", folder.resolve("hadoop").toString());
    settings.put("mapreduce.jobtracker.staging.root.dir", folder.resolve("jobs").toString());
    return new Hive(new Driver(new Program("hive-4.1", mainClass, 17), folder, settings, tuning));
  }
}
