package dev.hivespeedy.store;

import static dev.hivespeedy.store.S3Faults.hasCode;
import static dev.hivespeedy.store.S3Faults.hasStatus;
import static dev.hivespeedy.store.S3Syntax.quoted;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.collections4.ListUtils;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.S3Error;

/** Deletes the files of an {@link S3Store}. */
record S3Deletes(S3Calls s3) {
  private static final int KEYS_PER_DELETE = 1000;

  void delete(Collection<String> keys) {
    List<String> inBatches =
        keys.stream().map(s3::absolute).filter(XmlCharacters::canHold).toList();
    ListUtils.partition(inBatches, KEYS_PER_DELETE).forEach(this::deleteBatch);
    keys.stream()
        .filter(key -> !XmlCharacters.canHold(s3.absolute(key)))
        .forEach(this::deleteAlone);
  }

  private void deleteAlone(String key) {
    s3.call(
        "delete",
        key,
        () -> s3.client().deleteObject(r -> r.bucket(s3.bucket()).key(s3.absolute(key))));
  }

  private void deleteBatch(List<String> absoluteKeys) {
    var backoff = new Backoff(s3.requests());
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
                    s3.location().describe(s3.relative(error.key())),
                    error.code(),
                    S3Faults.explain(fault, s3.settings(), false)),
            fault);
      }
      errors = tryDelete(errors.stream().map(S3Error::key).toList());
    }
  }

  private List<S3Error> tryDelete(List<String> absoluteKeys) {
    var objects =
        absoluteKeys.stream().map(k -> ObjectIdentifier.builder().key(k).build()).toList();
    var answer =
        s3.call(
            "delete",
            s3.relative(absoluteKeys.get(0)),
            () ->
                s3.client()
                    .deleteObjects(
                        r -> r.bucket(s3.bucket()).delete(d -> d.objects(objects).quiet(true))));
    return answer.errors().stream().filter(error -> !"NoSuchKey".equals(error.code())).toList();
  }

  void deleteIfUnchanged(StoredFile file) {
    try {
      s3.client()
          .deleteObject(
              r -> r.bucket(s3.bucket()).key(s3.absolute(file.key())).ifMatch(quoted(file.etag())));
    } catch (SdkException e) {
      if (!hasStatus(e, 412) && !hasCode(e, "NoSuchKey")) {
        throw s3.failure("delete", file.key(), e);
      }
    }
  }
}
