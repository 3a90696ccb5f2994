package dev.hivespeedy.simulation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where each raw file lies now. The oracle knows a file for life by the key under which it was
 * first uploaded, and this class follows it through renames and merges.
 */
final class RawFileNames {
  private final Map<String, String> locations = new HashMap<>();
  private final Map<String, List<String>> originals = new HashMap<>();
  private final Set<String> merged = new HashSet<>();
  private final Set<String> renamed = new HashSet<>();
  private final Set<String> copiedBeforeDeletion = new HashSet<>();
  private final Set<String> temporary = new HashSet<>();
  private int names;

  String locationOf(String key) {
    return locations.getOrDefault(key, key);
  }

  /** The files whose rows the object under this name holds. */
  List<String> filesIn(String location) {
    return originals.getOrDefault(location, List.of(location));
  }

  /** Gives a file a temporary name. It never gets that name back once it has left it. */
  void beginTemporary(String key, String suffix) {
    temporary.add(key);
    place(key, key + suffix);
  }

  /** Gives the new name: the finished one, or else one that was never used. */
  String rename(String key, boolean slowly) {
    renamed.add(key);
    if (slowly) {
      copiedBeforeDeletion.add(key);
    }
    return place(key, locationOf(key).startsWith(key + ".") ? key : key + "-renamed-" + ++names);
  }

  String merge(List<String> keys) {
    String location = keys.get(0) + "-merged-" + ++names;
    merged.addAll(keys);
    keys.forEach(key -> locations.put(key, location));
    originals.put(location, keys);
    return location;
  }

  private String place(String key, String location) {
    locations.put(key, location);
    originals.put(location, List.of(key));
    return location;
  }

  boolean wasMerged(String key) {
    return merged.contains(key);
  }

  boolean wasRenamed(String key) {
    return renamed.contains(key);
  }

  boolean wasTemporary(String key) {
    return temporary.contains(key);
  }

  /** Whether the file has stood under two names at once, so that both may have been read. */
  boolean stoodTwice(String key) {
    return copiedBeforeDeletion.contains(key);
  }
}
