package dev.hivespeedy.e2e.servers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules, the dashboard and the manual: all that names a metric to users. */
public final class Published {
  public static final Path RULES = Project.root().resolve("helm/hive-speedy/files/alerts.yaml");
  public static final Path DASHBOARD = RULES.resolveSibling("dashboard.json");

  /** A metric, or the name of a recording rule. */
  private static final Pattern METRIC =
      Pattern.compile("(?<![\\w:])(\\w+:)?(speedy|flink|jvm)_\\w+(:\\w+)?");

  private Published() {}

  public static List<String> metricsIn(Path file) throws IOException {
    return METRIC
        .matcher(Files.readString(file))
        .results()
        .map(MatchResult::group)
        .distinct()
        .toList();
  }

  public static Set<String> metrics() throws IOException {
    List<Path> files =
        new ArrayList<>(List.of(RULES, DASHBOARD, Project.root().resolve("README.md")));
    try (Stream<Path> docs = Files.list(Project.root().resolve("docs"))) {
      docs.filter(file -> file.toString().endsWith(".md")).forEach(files::add);
    }
    Set<String> metrics = new TreeSet<>();
    for (Path file : files) {
      metrics.addAll(metricsIn(file));
    }
    return metrics;
  }
}
