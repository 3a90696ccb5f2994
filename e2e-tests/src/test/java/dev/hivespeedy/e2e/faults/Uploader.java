package dev.hivespeedy.e2e.faults;

import dev.hivespeedy.e2e.servers.Kinesis;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Uploads raw files, and delivers their notifications as badly as the step's fault says. */
final class Uploader {
  /** How many later files' notifications pass a delayed one. */
  private static final int OVERTAKERS = 7;

  private record Delayed(int until, String notification) {}

  private final Store source;
  private final String stream;
  private final Days days;
  private final Events events;
  private final int[] uploaded;
  private final List<Delayed> delayed = new ArrayList<>();
  private int total;

  Uploader(Store source, String stream, Days days, Events events) {
    this.source = source;
    this.stream = stream;
    this.days = days;
    this.events = events;
    this.uploaded = new int[days.count()];
  }

  /** How many of the day's files are there. */
  int uploaded(int day) {
    return uploaded[day];
  }

  /** How many files have rows of the day. */
  int feeding(int day) {
    return uploaded[day] + (events.eventTime() && day + 1 < days.count() ? uploaded[day + 1] : 0);
  }

  void upload(List<RawFile> files, Fault fault) throws IOException {
    for (RawFile file : files) {
      String key = days.folder(file.day()) + file.number() + ".json.gz";
      source.put(key, ByteBuffer.wrap(events.gzip(file)));
      uploaded[file.day()]++;
      total++;
      String notification = notification(source.head(key).orElseThrow());
      delays(fault).forEach(delay -> delayed.add(new Delayed(total + delay, notification)));
    }
    List<Delayed> due = new ArrayList<>(delayed);
    due.removeIf(each -> each.until() > total);
    delayed.removeAll(due);
    Collections.reverse(due);
    Kinesis.shared().put(stream, due.stream().map(Delayed::notification).toList());
  }

  /** For each copy that is sent. Repeats come late, to meet a build that is sealed or committed. */
  private static List<Integer> delays(Fault fault) {
    return switch (fault) {
      case NOTIFICATIONS_DROPPED -> List.of();
      case NOTIFICATIONS_TRIPLED -> List.of(0, 2, OVERTAKERS);
      case NOTIFICATIONS_REORDERED -> List.of(OVERTAKERS);
      default -> List.of(0);
    };
  }

  private String notification(StoredFile file) {
    var root = (Location.S3) source.location();
    return """
    {"Records":[{"eventName":"ObjectCreated:Put","s3":{"bucket":{"name":"%s"},\
    "object":{"key":"%s","size":%d,"eTag":"%s"}}}]}\
    """
        .formatted(root.bucket(), root.prefix() + file.key(), file.size(), file.etag());
  }
}
