package dev.hivespeedy.simulation;

import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.Upload;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** An S3 bucket that follows the rules of AWS, also those that MinIO does not enforce. */
final class Bucket {
  /** Far below S3's, so that a few rows make a multipart upload. */
  static final int MIN_PART_BYTES = 200;

  /** Is told of every change to a file, once it is made. A null side is an absent file. */
  interface Listener {
    void changed(String key, Item before, Item after);
  }

  /** A file or a part. */
  record Item(byte[] bytes, String etag, Instant modifiedAt) {}

  /**
   * What differs between stores.
   *
   * @param freshEtags equal bytes get a new ETag, as under SSE-KMS
   * @param minio it ignores If-Match on a delete, and a delete defeats no upload
   * @param laterWriteWins over an upload that was begun before it and is completed after
   */
  record Quirks(boolean freshEtags, boolean minio, boolean laterWriteWins) {
    static final Quirks AWS = new Quirks(true, false, false);
    static final Quirks MINIO = new Quirks(false, true, false);

    static Quirks of(long seed) {
      return seed % 5 == 0 ? MINIO : new Quirks((seed & 1) == 0, false, (seed & 2) == 0);
    }
  }

  private static final class OpenUpload {
    final Map<Integer, Item> parts = new HashMap<>();
    boolean defeated;
  }

  private final Quirks quirks;
  private final InstantSource clock;
  private final NavigableMap<String, Item> files = new TreeMap<>();
  private final Map<Upload, OpenUpload> uploads = new LinkedHashMap<>();
  private Listener listener = (key, before, after) -> {};
  private int serial;

  Bucket(Quirks quirks, InstantSource clock) {
    this.quirks = quirks;
    this.clock = clock;
  }

  void listen(Listener changes) {
    listener = changes;
  }

  Item get(String key) {
    return files.get(key);
  }

  NavigableMap<String, Item> below(String prefix) {
    return files.subMap(prefix, true, prefix + Character.MAX_VALUE, false);
  }

  List<String> keys(String prefix) {
    return List.copyOf(below(prefix).keySet());
  }

  Item put(String key, byte[] bytes) {
    if (quirks.laterWriteWins()) {
      defeatUploads(key);
    }
    Item item = item(bytes);
    listener.changed(key, files.put(key, item), item);
    return item;
  }

  void delete(String key) {
    if (!quirks.minio()) {
      defeatUploads(key);
    }
    Item before = files.remove(key);
    if (before != null) {
      listener.changed(key, before, null);
    }
  }

  void deleteIfMatch(String key, String etag) {
    Item item = files.get(key);
    if (quirks.minio() || item == null || item.etag().equals(etag)) {
      delete(key);
    }
  }

  /** Such an upload still looks open, and completing it reports success and leaves nothing. */
  private void defeatUploads(String key) {
    uploads.forEach((upload, open) -> open.defeated |= upload.key().equals(key));
  }

  Upload begin(String key) {
    var upload = new Upload(key, "upload-" + ++serial);
    uploads.put(upload, new OpenUpload());
    return upload;
  }

  Part putPart(Upload upload, int number, byte[] bytes) {
    if (!isOpen(upload)) {
      throw new StoreException.Gone("There is no upload of " + upload.key(), null);
    }
    Item part = item(bytes);
    uploads.get(upload).parts.put(number, part);
    return new Part(number, part.etag());
  }

  boolean isOpen(Upload upload) {
    return uploads.containsKey(upload);
  }

  void complete(Upload upload, List<Part> parts) {
    OpenUpload open = uploads.get(upload);
    if (open == null) {
      return;
    }
    var joined = new ByteArrayOutputStream();
    for (Part part : parts) {
      Item stored = open.parts.get(part.number());
      if (stored == null || !stored.etag().equals(part.etag())) {
        return;
      }
      if (part.number() < parts.size() && stored.bytes().length < MIN_PART_BYTES) {
        throw new AssertionError("Part " + part.number() + " of " + upload + " is too small");
      }
      joined.writeBytes(stored.bytes());
    }
    uploads.remove(upload);
    if (!open.defeated) {
      put(upload.key(), joined.toByteArray());
    }
  }

  void abort(Upload upload) {
    uploads.remove(upload);
  }

  List<Upload> uploads(String prefix) {
    return uploads.keySet().stream().filter(upload -> upload.key().startsWith(prefix)).toList();
  }

  private Item item(byte[] bytes) {
    String etag =
        quirks.freshEtags() ? "etag-" + ++serial : Checksum.of(ByteBuffer.wrap(bytes)).toString();
    return new Item(bytes, etag, clock.instant());
  }
}
