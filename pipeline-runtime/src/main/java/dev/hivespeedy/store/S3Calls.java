package dev.hivespeedy.store;

import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/** The client, key prefix and error messages that the requests of an {@link S3Store} share. */
record S3Calls(Location.S3 location, Table.S3 settings, RequestCounter requests) {
  static final String WRITE = "write";

  String bucket() {
    return location.bucket();
  }

  WriteHeaders headers() {
    return WriteHeaders.of(settings);
  }

  /** Creates the client on first use, so an unknown region fails a call that can be retried. */
  S3Client client() {
    return S3Clients.shared(settings, requests);
  }

  <T> T call(String verb, String key, Supplier<T> request) {
    try {
      return request.get();
    } catch (SdkException e) {
      throw failure(verb, key, e);
    }
  }

  StoreException failure(String verb, String key, SdkException fault) {
    String message = describe(verb, key, fault);
    return S3Faults.isRefusal(fault)
        ? new StoreException.Refused(message, fault)
        : new StoreException(message, fault);
  }

  String describe(String verb, String key, SdkException fault) {
    return "Cannot %s %s: %s"
        .formatted(
            verb, location.describe(key), S3Faults.explain(fault, settings, verb.equals(WRITE)));
  }

  String absolute(String key) {
    return location.prefix() + key;
  }

  String relative(String absoluteKey) {
    return absoluteKey.substring(location.prefix().length());
  }
}
