package dev.hivespeedy.store;

import static dev.hivespeedy.store.S3Faults.hasCode;
import static dev.hivespeedy.store.S3Faults.hasStatus;

import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsResponse;
import software.amazon.awssdk.services.s3.model.MultipartUpload;

/**
 * Finds a bucket's open uploads, and works around MinIO, which treats a prefix as an exact key.
 * Without a prefix, MinIO lists every upload that the responding server has begun since it started.
 * Some releases include those of other buckets.
 *
 * @param onAws false if the user set an endpoint, although that may still belong to AWS
 */
record S3UploadListing(S3Client s3, String bucket, boolean onAws) {

  List<MultipartUpload> below(String prefix) {
    List<ListMultipartUploadsResponse> pages = pages(prefix);
    List<MultipartUpload> found = uploads(pages).toList();
    if (onAws || isFromAws(pages.get(0)) || showsPrefixesWork(prefix, found)) {
      return found;
    }
    Stream<MultipartUpload> all = prefix.isEmpty() ? found.stream() : allThatMayBeListed();
    Stream<MultipartUpload> exact = prefix.isEmpty() ? Stream.empty() : found.stream();
    return Stream.concat(
            exact,
            all.filter(upload -> upload.key().startsWith(prefix) && !upload.key().equals(prefix))
                .filter(upload -> isOpen(upload.key(), upload.uploadId())))
        .toList();
  }

  boolean isOpen(String key, String id) {
    try {
      s3.listParts(request -> request.bucket(bucket).key(key).uploadId(id).maxParts(1));
      return true;
    } catch (SdkException e) {
      if (hasCode(e, "NoSuchUpload")) {
        return false;
      }
      throw e;
    }
  }

  private static boolean isFromAws(ListMultipartUploadsResponse page) {
    return page.sdkHttpResponse().matchingHeaders("Server").contains("AmazonS3");
  }

  private static boolean showsPrefixesWork(String prefix, List<MultipartUpload> found) {
    return !prefix.isEmpty() && found.stream().anyMatch(upload -> !upload.key().equals(prefix));
  }

  private Stream<MultipartUpload> allThatMayBeListed() {
    try {
      return uploads(pages(""));
    } catch (SdkException e) {
      // A policy may allow listing only our prefix, and some stores require a prefix.
      if (hasStatus(e, 400) || hasStatus(e, 403) || hasStatus(e, 501)) {
        return Stream.empty();
      }
      throw e;
    }
  }

  private List<ListMultipartUploadsResponse> pages(String prefix) {
    return s3
        .listMultipartUploadsPaginator(
            request -> request.bucket(bucket).prefix(prefix).encodingType(EncodingType.URL))
        .stream()
        .toList();
  }

  private static Stream<MultipartUpload> uploads(List<ListMultipartUploadsResponse> pages) {
    return pages.stream().flatMap(page -> page.uploads().stream());
  }
}
