package dev.hivespeedy.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The servers that upload raw files, and the memory of all that they ever did. */
final class RawLogs {
  static final String ROOT = "raw/";

  /** More than a reader takes in one step, so that a checkpoint can fall inside the file. */
  private static final byte[] LONG_GAP = " ".repeat(257 << 10).getBytes(UTF_8);

  /** What a raw file is like. */
  enum Kind {
    GOOD,
    LONG,
    WITH_REJECTS,
    /** A gzip file without its last bytes. Salvage gets all its rows. */
    DAMAGED,
    /** It alone has more values than {@code maxPartitions}. */
    FLOOD;

    boolean isBad() {
      return this != GOOD && this != LONG;
    }
  }

  /** One content of a raw file. Later ones have higher numbers. */
  record Version(int number, String key, Kind kind, int rows, int rejects) {}

  /** A row, which is found in a table file by its text. */
  record Row(int version, int index, int action) {
    static List<Row> in(byte[] tableFile) {
      return TEXT.matcher(new String(tableFile, StandardCharsets.ISO_8859_1))
          .results()
          .map(
              found ->
                  new Row(
                      Integer.parseInt(found.group(1)),
                      Integer.parseInt(found.group(2)),
                      Integer.parseInt(found.group(3))))
          .toList();
    }

    @Override
    public String toString() {
      return "<row " + version + "." + index + " a" + action + ">";
    }
  }

  private static final Pattern TEXT = Pattern.compile("<row (\\d+)\\.(\\d+) a(\\d+)>");

  private final Bucket bucket;
  private final RandomGenerator random;
  private final List<Version> versions = new ArrayList<>();
  private final NavigableMap<String, Version> current = new TreeMap<>();
  private final List<StoredFile> notifications = new ArrayList<>();

  RawLogs(Bucket bucket, RandomGenerator random) {
    this.bucket = bucket;
    this.random = random;
  }

  static String folder(Period period) {
    return "dt=" + period + "/";
  }

  /** Uploads or overwrites. Gives the notification. */
  StoredFile upload(String key, Kind kind) {
    int rows =
        switch (kind) {
          case FLOOD -> World.MAX_PARTITIONS + 1;
          case LONG -> 3;
          case GOOD, WITH_REJECTS, DAMAGED -> 1 + random.nextInt(4);
        };
    var version = new Version(versions.size(), key, kind, rows, kind == Kind.WITH_REJECTS ? 4 : 0);
    versions.add(version);
    current.put(key, version);
    return put(key, content(version));
  }

  /** The same bytes once more. */
  void repeat(String key) {
    put(key, bucket.get(ROOT + key).bytes());
  }

  /** Puts a deleted file back as it was. */
  void restore(Version version, byte[] bytes) {
    current.put(version.key(), version);
    put(version.key(), bytes);
  }

  void delete(String key) {
    current.remove(key);
    bucket.delete(ROOT + key);
  }

  Version version(int number) {
    return versions.get(number);
  }

  List<Version> current(Period period) {
    return List.copyOf(current.subMap(folder(period), folder(period) + '~').values());
  }

  Stream<Version> ever(Period period) {
    return versions.stream().filter(version -> version.key().startsWith(folder(period)));
  }

  /** One for every upload so far, stale ones too. */
  List<StoredFile> notifications() {
    return notifications;
  }

  private StoredFile put(String key, byte[] bytes) {
    var file = new StoredFile(key, bytes.length, bucket.put(ROOT + key, bytes).etag());
    notifications.add(file);
    return file;
  }

  private byte[] content(Version version) {
    var content = new ByteArrayOutputStream();
    for (int index = 0; index < version.rows(); index++) {
      int action = version.kind() == Kind.FLOOD ? index : random.nextInt(2);
      String row =
          "{\"row\":\""
              + new Row(version.number(), index, action)
              + "\",\"action\":\"a"
              + action
              + "\"}\n";
      content.writeBytes(row.getBytes(UTF_8));
      if (version.kind() == Kind.LONG && index == 0) {
        content.writeBytes(LONG_GAP);
      }
    }
    for (int index = 0; index < version.rejects(); index++) {
      // The reader rejects the first, and the converter the second.
      String reject = index % 2 == 0 ? "{\"row\":}\n" : "{\"n\":\"x\",\"action\":\"a0\"}\n";
      content.writeBytes(reject.getBytes(UTF_8));
    }
    return version.kind() == Kind.DAMAGED ? cutOff(content.toByteArray()) : content.toByteArray();
  }

  private static byte[] cutOff(byte[] content) {
    var compressed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(compressed)) {
      gzip.write(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Arrays.copyOf(compressed.toByteArray(), compressed.size() - 4);
  }
}
