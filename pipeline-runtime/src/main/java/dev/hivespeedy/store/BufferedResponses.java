package dev.hivespeedy.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.ListMultipartUploadsRequest;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;

/**
 * Downloads a whole XML response before the SDK parses it. If the connection breaks during parsing,
 * the SDK does not always retry, and may not even throw one of its own exceptions.
 */
final class BufferedResponses implements ExecutionInterceptor {
  @Override
  public Optional<InputStream> modifyHttpResponseContent(
      Context.ModifyHttpResponse context, ExecutionAttributes unused) {
    if (context.request() instanceof GetObjectRequest && context.httpResponse().isSuccessful()) {
      return context.responseBody();
    }
    // Keys in listings are URL-encoded. Other responses repeat the raw key, which may be invalid
    // XML. We never read that key, so its invalid characters can be removed.
    boolean isListing =
        context.request() instanceof ListObjectsV2Request
            || context.request() instanceof ListMultipartUploadsRequest;
    return context
        .responseBody()
        .map(BufferedResponses::receive)
        .map(
            xml -> isListing ? xml : XmlCharacters.parsable(new String(xml, UTF_8)).getBytes(UTF_8))
        .map(ByteArrayInputStream::new);
  }

  private static byte[] receive(InputStream body) {
    try (body) {
      return body.readAllBytes();
    } catch (IOException e) {
      throw RetryableException.create("The response was cut off", e);
    }
  }
}
