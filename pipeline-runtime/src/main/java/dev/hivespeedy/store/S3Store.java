package dev.hivespeedy.store;

import static dev.hivespeedy.store.S3Faults.hasCode;
import static dev.hivespeedy.store.S3Faults.hasStatus;
import static dev.hivespeedy.store.S3Syntax.body;
import static dev.hivespeedy.store.S3Syntax.quoted;
import static dev.hivespeedy.store.S3Syntax.range;
import static dev.hivespeedy.store.S3Syntax.unquoted;

import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Error;
import software.amazon.awssdk.services.s3.model.UploadPartCopyRequest;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;

/** A store under a prefix in a bucket of S3 or of an S3-compatible server. */
final class S3Store implements Store {
  private static final int KEYS_PER_DELETE = 1000;
  private static final String WRITE = "write";

  private final Location.S3 location;
  private final String bucket;
  private final Table.S3 settings;
  private final RequestCounter requests;
  private final WriteHeaders headers;
  private final UploadCheck putChecksums = new UploadCheck();
  private final UploadCheck partChecksums = new UploadCheck();
  private volatile boolean bucketSeen;

  S3Store(Location.S3 location, Table.S3 settings, RequestCounter requests) {
    this.location = location;
    this.bucket = location.bucket();
    this.settings = settings;
    this.requests = requests;
    this.headers = WriteHeaders.of(settings);
  }

  @Override
  public Location location() {
    return location;
  }

  @Override
  public Stream<StoredFile> list(String prefix) {
    return pages(prefix, listing(prefix).build())
        .flatMap(page -> page.contents().stream())
        .filter(object -> !object.key().endsWith("/"))
        .map(
            object ->
                new StoredFile(relative(object.key()), object.size(), unquoted(object.eTag())));
  }

  @Override
  public List<String> folders(String folder) {
    int start = absolute(folder).length();
    return pages(folder, listing(folder).delimiter("/").build())
        .flatMap(page -> page.commonPrefixes().stream())
        .map(common -> common.prefix().substring(start, common.prefix().length() - 1))
        .toList();
  }

  private ListObjectsV2Request.Builder listing(String prefix) {
    // XML cannot carry every character of a key, so keys are URL-encoded. The SDK decodes them.
    return ListObjectsV2Request.builder()
        .bucket(bucket)
        .prefix(absolute(prefix))
        .encodingType(EncodingType.URL);
  }

  private Stream<ListObjectsV2Response> pages(String prefix, ListObjectsV2Request request) {
    var pages = s3().listObjectsV2Paginator(request).iterator();
    return Stream.generate(() -> pages.hasNext() ? call("list", prefix, pages::next) : null)
        .takeWhile(Objects::nonNull);
  }

  @Override
  public Optional<StoredFile> head(String key) {
    try {
      var found = s3().headObject(request -> request.bucket(bucket).key(absolute(key)));
      return Optional.of(new StoredFile(key, found.contentLength(), unquoted(found.eTag())));
    } catch (SdkException e) {
      if (hasStatus(e, 403)) {
        SdkException explained = denialOfRead(key).orElse(e);
        throw new StoreException(describe("read", key, explained), explained);
      }
      if (!hasStatus(e, 404)) {
        throw failure("read", key, e);
      }
    }
    if (!bucketSeen) {
      // A 404 to a HEAD does not tell a missing key from a missing bucket. A listing does.
      call("read", key, () -> s3().listObjectsV2(listing(key).maxKeys(1).build()));
      bucketSeen = true;
    }
    return Optional.empty();
  }

  /** Finds out why a HEAD was denied. A GET needs the same permission, and its error has a body. */
  private Optional<SdkException> denialOfRead(String key) {
    try {
      s3().getObject(request -> request.bucket(bucket).key(absolute(key)).range(range(0, 1)))
          .abort();
      return Optional.empty();
    } catch (SdkException e) {
      return hasStatus(e, 403) ? Optional.of(e) : Optional.empty();
    }
  }

  @Override
  public Optional<byte[]> get(String key) {
    try {
      return Optional.of(
          s3().getObjectAsBytes(request -> request.bucket(bucket).key(absolute(key)))
              .asByteArrayUnsafe());
    } catch (SdkException e) {
      if (hasCode(e, "NoSuchKey")) {
        return Optional.empty();
      }
      throw failure("read", key, e);
    }
  }

  @Override
  public InputStream open(StoredFile file) {
    var body = download(file.key(), file.etag(), null);
    // Prefer the response's size: the caller's may come from a notification, and be wrong.
    return resuming(file.key(), body, 0, Objects.requireNonNullElse(lengthOf(body), file.size()));
  }

  @Override
  public InputStream open(String key, long offset, long length) {
    return open(key, null, offset, length);
  }

  private InputStream open(String key, @Nullable String etag, long offset, long length) {
    if (length == 0) {
      // HTTP cannot request an empty range.
      MissingFileErrors.requireAtLeast(this, key, offset);
      return InputStream.nullInputStream();
    }
    var body = download(key, etag, range(offset, length));
    if (Objects.requireNonNullElse(lengthOf(body), length) != length) {
      body.abort();
      throw MissingFileErrors.tooShort(location, key, offset + length);
    }
    return resuming(key, body, offset, offset + length);
  }

  private static @Nullable Long lengthOf(ResponseInputStream<GetObjectResponse> body) {
    return body.response().contentLength();
  }

  private InputStream resuming(
      String key, ResponseInputStream<GetObjectResponse> body, long offset, long end) {
    String etag = unquoted(body.response().eTag());
    return new ResumingStream(
        location.describe(key),
        body,
        offset,
        end,
        (from, length) -> download(key, etag, range(from, length)),
        new Backoff(requests));
  }

  private ResponseInputStream<GetObjectResponse> download(
      String key, @Nullable String etag, @Nullable String range) {
    String condition = etag == null ? null : quoted(etag);
    try {
      return s3().getObject(
              request -> request.bucket(bucket).key(absolute(key)).ifMatch(condition).range(range));
    } catch (SdkException e) {
      if (hasCode(e, "NoSuchKey") || hasStatus(e, 412) || hasStatus(e, 416)) {
        throw MissingFileErrors.file(location, key, e);
      }
      throw failure("read", key, e);
    }
  }

  @Override
  public Optional<String> put(String key, ByteBuffer bytes) {
    var request = headers.onPut().bucket(bucket).key(absolute(key));
    return Optional.ofNullable(call(WRITE, key, () -> send(request, bytes)).eTag())
        .map(S3Syntax::unquoted);
  }

  private PutObjectResponse send(PutObjectRequest.Builder request, ByteBuffer bytes) {
    return putChecksums.send(
        bytes,
        digests ->
            s3().putObject(
                    request.checksumCRC32C(digests.crc32c()).contentMD5(digests.md5()).build(),
                    body(bytes)),
        PutObjectResponse::checksumCRC32C);
  }

  @Override
  public byte[] putIfAbsent(String key, byte[] bytes) {
    var request = headers.onPut().bucket(bucket).key(absolute(key)).ifNoneMatch("*");
    if (settings.endpoint() != null) {
      // MinIO silently drops the connection after a 412, so it must not go back to the pool.
      request.overrideConfiguration(override -> override.putHeader("Connection", "close"));
    }
    var backoff = new Backoff(requests);
    while (true) {
      try {
        send(request, ByteBuffer.wrap(bytes));
        return bytes;
      } catch (SdkException e) {
        // Even after a 412 the file may be ours: the SDK retries a write whose response was lost.
        Optional<byte[]> there = readBack(key, e);
        if (there.isPresent()) {
          return there.get();
        }
        // A 412 without a file means that the file has been deleted since, so try again.
        if (!(hasStatus(e, 412) && backoff.tryAgain())) {
          throw failure(WRITE, key, e);
        }
      }
    }
  }

  private Optional<byte[]> readBack(String key, SdkException writeFault) {
    try {
      return get(key);
    } catch (StoreException e) {
      throw hasStatus(writeFault, 412) ? e : failure(WRITE, key, writeFault);
    }
  }

  @Override
  public void delete(Collection<String> keys) {
    List<String> inBatches = keys.stream().map(this::absolute).filter(Xml::canHold).toList();
    ListUtils.partition(inBatches, KEYS_PER_DELETE).forEach(this::deleteBatch);
    keys.stream().filter(key -> !Xml.canHold(absolute(key))).forEach(this::deleteAlone);
  }

  private void deleteAlone(String key) {
    call("delete", key, () -> s3().deleteObject(r -> r.bucket(bucket).key(absolute(key))));
  }

  private void deleteBatch(List<String> absoluteKeys) {
    var backoff = new Backoff(requests);
    List<S3Error> errors = tryDelete(absoluteKeys);
    while (!errors.isEmpty()) {
      Optional<S3Error> permanent =
          errors.stream().filter(error -> !S3Faults.isTransient(error.code())).findFirst();
      if (permanent.isPresent() || !backoff.tryAgain()) {
        S3Error error = permanent.orElse(errors.get(0));
        SdkException fault = S3Faults.of(error);
        throw new StoreException(
            "Cannot delete %d of %d files, such as %s (%s): %s"
                .formatted(
                    errors.size(),
                    absoluteKeys.size(),
                    location.describe(relative(error.key())),
                    error.code(),
                    S3Faults.explain(fault, settings, false)),
            fault);
      }
      errors = tryDelete(errors.stream().map(S3Error::key).toList());
    }
  }

  private List<S3Error> tryDelete(List<String> absoluteKeys) {
    var objects =
        absoluteKeys.stream().map(k -> ObjectIdentifier.builder().key(k).build()).toList();
    var answer =
        call(
            "delete",
            relative(absoluteKeys.get(0)),
            () ->
                s3().deleteObjects(
                        r -> r.bucket(bucket).delete(d -> d.objects(objects).quiet(true))));
    return answer.errors().stream().filter(error -> !"NoSuchKey".equals(error.code())).toList();
  }

  @Override
  public void deleteIfUnchanged(StoredFile file) {
    try {
      s3().deleteObject(
              r -> r.bucket(bucket).key(absolute(file.key())).ifMatch(quoted(file.etag())));
    } catch (SdkException e) {
      if (!hasStatus(e, 412) && !hasCode(e, "NoSuchKey")) {
        throw failure("delete", file.key(), e);
      }
    }
  }

  /**
   * Declares no checksum algorithm. S3 checks each part's checksum anyway, and MinIO refuses to
   * copy a part into an upload that declares one.
   */
  @Override
  public Upload begin(String key) {
    var request = headers.onUpload().bucket(bucket).key(absolute(key)).build();
    return new Upload(key, call(WRITE, key, () -> s3().createMultipartUpload(request)).uploadId());
  }

  @Override
  public Part putPart(Upload upload, int number, ByteBuffer bytes) {
    Parts.checkNumber(number);
    var request =
        UploadPartRequest.builder()
            .bucket(bucket)
            .key(absolute(upload.key()))
            .uploadId(upload.id())
            .partNumber(number);
    try {
      UploadPartResponse answer =
          partChecksums.send(
              bytes,
              digests ->
                  s3().uploadPart(
                          request
                              .checksumCRC32C(digests.crc32c())
                              .contentMD5(digests.md5())
                              .build(),
                          body(bytes)),
              UploadPartResponse::checksumCRC32C);
      return new Part(number, unquoted(answer.eTag()));
    } catch (SdkException e) {
      throw partFailure(upload, e);
    }
  }

  @Override
  public Part copyPart(
      Upload upload, int number, Store source, StoredFile file, long offset, long length) {
    Parts.checkNumber(number);
    if (!(source instanceof S3Store from)) {
      throw new IllegalArgumentException("S3 cannot copy from " + source.location());
    }
    String key = file.key();
    if (length == 0 || offset + length <= MIN_PART_BYTES) {
      // AWS copies a range only from a file of over 5 MB, and this file may be smaller.
      return putPart(upload, number, from.read(file, offset, length));
    }
    var request =
        UploadPartCopyRequest.builder()
            .sourceBucket(from.bucket)
            .sourceKey(from.absolute(key))
            .copySourceIfMatch(quoted(file.etag()))
            .copySourceRange(range(offset, length))
            .destinationBucket(bucket)
            .destinationKey(absolute(upload.key()))
            .uploadId(upload.id())
            .partNumber(number)
            .build();
    try {
      return new Part(number, unquoted(s3().uploadPartCopy(request).copyPartResult().eTag()));
    } catch (SdkException e) {
      if (hasStatus(e, 412)) {
        throw MissingFileErrors.file(from.location, key, e);
      }
      if (hasCode(e, "NoSuchKey") || hasStatus(e, 400) || hasStatus(e, 416)) {
        MissingFileErrors.requireAtLeast(from, key, offset + length);
      }
      throw partFailure(upload, e);
    }
  }

  private ByteBuffer read(StoredFile file, long offset, long length) {
    try (InputStream in = open(file.key(), file.etag(), offset, length)) {
      byte[] bytes = new byte[Math.toIntExact(length)];
      return ByteBuffer.wrap(bytes, 0, in.readNBytes(bytes, 0, bytes.length));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StoreException partFailure(Upload upload, SdkException fault) {
    return hasCode(fault, "NoSuchUpload")
        ? MissingFileErrors.upload(location, upload, fault)
        : failure(WRITE, upload.key(), fault);
  }

  @Override
  public boolean isOpen(Upload upload) {
    return call(
        "look at the upload of",
        upload.key(),
        () -> openUploads().isOpen(absolute(upload.key()), upload.id()));
  }

  @Override
  public void complete(Upload upload, List<Part> parts) {
    Parts.checkOrder(parts);
    // Send no checksums: S3 rejects them with InvalidPart if the upload declared no algorithm.
    List<CompletedPart> completed =
        parts.stream()
            .map(p -> CompletedPart.builder().partNumber(p.number()).eTag(quoted(p.etag())).build())
            .toList();
    try {
      s3().completeMultipartUpload(
              request ->
                  request
                      .bucket(bucket)
                      .key(absolute(upload.key()))
                      .uploadId(upload.id())
                      .multipartUpload(whole -> whole.parts(completed)));
    } catch (SdkException e) {
      // A 409 means that a concurrent delete of the key has cancelled the upload.
      if (!hasCode(e, "NoSuchUpload", "InvalidPart") && !hasStatus(e, 409)) {
        throw failure("complete", upload.key(), e);
      }
    }
  }

  @Override
  public void abort(Upload upload) {
    try {
      s3().abortMultipartUpload(
              request -> request.bucket(bucket).key(absolute(upload.key())).uploadId(upload.id()));
    } catch (SdkException e) {
      if (!hasCode(e, "NoSuchUpload")) {
        throw failure("abort the upload of", upload.key(), e);
      }
    }
  }

  @Override
  public List<Upload> uploads(String prefix) {
    return call("list the uploads of", prefix, () -> openUploads().below(absolute(prefix))).stream()
        .map(found -> new Upload(relative(found.key()), found.uploadId()))
        .toList();
  }

  private S3Uploads openUploads() {
    return new S3Uploads(s3(), bucket, settings.endpoint() == null);
  }

  /**
   * Creates the client on first use, so that an unknown region fails a call that can be retried.
   */
  private S3Client s3() {
    return S3Clients.shared(settings, requests);
  }

  private <T> T call(String verb, String key, Supplier<T> request) {
    try {
      return request.get();
    } catch (SdkException e) {
      throw failure(verb, key, e);
    }
  }

  private StoreException failure(String verb, String key, SdkException fault) {
    String message = describe(verb, key, fault);
    return S3Faults.isRefusal(fault)
        ? new StoreException.Refused(message, fault)
        : new StoreException(message, fault);
  }

  private String describe(String verb, String key, SdkException fault) {
    return "Cannot %s %s: %s"
        .formatted(
            verb, location.describe(key), S3Faults.explain(fault, settings, verb.equals(WRITE)));
  }

  private String absolute(String key) {
    return location.prefix() + key;
  }

  private String relative(String absoluteKey) {
    return absoluteKey.substring(location.prefix().length());
  }
}
