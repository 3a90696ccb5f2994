package dev.hivespeedy.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.table.Period;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The raw files that each build of one period has read, as the oracle finds them in the logs. */
final class BuildReads {
  /** A raw file, by its first name, whose receipt is in a build's log. */
  record Read(int build, String key, Instant at) {}

  private final World world;
  private final Period period;
  private final List<Read> reads = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private final Set<Integer> sealedBuilds = new HashSet<>();

  BuildReads(World world, Period period) {
    this.world = world;
    this.period = period;
  }

  void logged(int build, JsonNode entries) {
    for (JsonNode entry : entries) {
      String type = entry.get("type").asText();
      String name = entry.at("/file/key").asText();
      if (type.equals("seal")) {
        sealedBuilds.add(build);
      } else if (type.equals("receipt")
          && (entry.get("records").asInt() > 0 || !RawLogs.isEarlier(name, period))) {
        names.add(name);
        world.raw.names.filesIn(name).forEach(key -> reads.add(new Read(build, key, world.now())));
      }
    }
  }

  List<Read> of(int build) {
    return reads.stream().filter(read -> read.build() == build).toList();
  }

  List<String> keysOf(int build) {
    return of(build).stream().map(Read::key).toList();
  }

  boolean isSealed(int build) {
    return sealedBuilds.contains(build);
  }

  /** Deleting such a file before its commit may be a remedy. */
  boolean mayCauseAHold(String key) {
    return world
        .raw
        .ever(period)
        .anyMatch(
            version ->
                version.kind() == RawLogs.Kind.FLOOD
                    || (hasRejects(version) && version.key().equals(key)));
  }

  private boolean hasRejects(RawLogs.Version version) {
    boolean own = version.key().startsWith(RawLogs.folder(period));
    return version.kind().isBad()
        || (world.variant == Variant.EVENT_TIME_UPGRADED && version.lead() && own);
  }

  /** The names under which any build has read a file. */
  Set<String> names() {
    return names;
  }
}
