package dev.hivespeedy.e2e.promises;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.e2e.servers.Minio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * A bucket of the tests' MinIO. A ledger names its bucket and pins raw files by ETag, and a fixed
 * name on S3 gives both back on any machine, as no local folder would.
 */
record Bucket(S3Client s3, String name) {
  static Bucket empty(String name) {
    var bucket = new Bucket(Minio.shared().client(), name);
    if (bucket.s3.listBuckets().buckets().stream().noneMatch(each -> each.name().equals(name))) {
      bucket.s3.createBucket(request -> request.bucket(name));
    }
    for (String key : bucket.etags().keySet()) {
      bucket.s3.deleteObject(request -> request.bucket(name).key(key));
    }
    return bucket;
  }

  /** By key. Each is the MD5 of the object's bytes, or of its parts'. */
  SortedMap<String, String> etags() {
    SortedMap<String, String> etags = new TreeMap<>();
    s3.listObjectsV2Paginator(request -> request.bucket(name))
        .contents()
        .forEach(object -> etags.put(object.key(), object.eTag()));
    return etags;
  }

  List<String> keysBelow(String prefix) {
    return etags().keySet().stream().filter(key -> key.startsWith(prefix)).toList();
  }

  byte[] get(String key) {
    return s3.getObjectAsBytes(request -> request.bucket(name).key(key)).asByteArray();
  }

  String text(String key) {
    return new String(get(key), UTF_8);
  }

  void put(String key, byte[] bytes) {
    s3.putObject(request -> request.bucket(name).key(key), RequestBody.fromBytes(bytes));
  }

  void upload(Path folder) throws IOException {
    for (Path file : filesBelow(folder)) {
      put(folder.relativize(file).toString(), Files.readAllBytes(file));
    }
  }

  void download(Path folder) throws IOException {
    for (String key : etags().keySet()) {
      FileUtils.writeByteArrayToFile(folder.resolve(key).toFile(), get(key));
    }
  }

  static List<Path> filesBelow(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
