package dev.hivespeedy.e2e.faults;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What happened in a run, by topic. It shows that the faults hit something. */
final class Counts {
  private final Map<String, Map<String, Long>> topics = new TreeMap<>();

  void add(String topic, Object what) {
    add(topic, what, 1);
  }

  synchronized void add(String topic, Object what, long count) {
    topics
        .computeIfAbsent(topic, unused -> new TreeMap<>())
        .merge(what.toString(), count, Long::sum);
  }

  synchronized long get(String topic, Object what) {
    return topics.getOrDefault(topic, Map.of()).getOrDefault(what.toString(), 0L);
  }

  synchronized Set<String> kinds(String topic) {
    return Set.copyOf(topics.getOrDefault(topic, Map.of()).keySet());
  }

  @Override
  public synchronized String toString() {
    var text = new StringBuilder();
    topics.forEach(
        (topic, counts) -> {
          text.append(topic).append('\n');
          counts.forEach(
              (what, count) -> text.append(String.format(Locale.ROOT, "%,14d  %s%n", count, what)));
        });
    return text.toString();
  }
}
