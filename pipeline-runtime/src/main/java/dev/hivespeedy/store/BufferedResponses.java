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
 * Receives an answer's XML before the SDK parses it. A connection that breaks under the parser is
 * not always retried, nor even reported as one of the SDK's exceptions.
 */
final class BufferedResponses implements ExecutionInterceptor {
  @Override
  public Optional<InputStream> modifyHttpResponseContent(
      Context.ModifyHttpResponse context, ExecutionAttributes unused) {
    if (context.request() instanceof GetObjectRequest && context.httpResponse().isSuccessful()) {
      return context.responseBody();
    }
    // A listing's keys are encoded. Other answers repeat the request's as it is, and none is read.
    boolean isListing =
        context.request() instanceof ListObjectsV2Request
            || context.request() instanceof ListMultipartUploadsRequest;
    return context
        .responseBody()
        .map(BufferedResponses::receive)
        .map(xml -> isListing ? xml : Xml.parsable(new String(xml, UTF_8)).getBytes(UTF_8))
        .map(ByteArrayInputStream::new);
  }

  private static byte[] receive(InputStream body) {
    try (body) {
      return body.readAllBytes();
    } catch (IOException e) {
      throw RetryableException.create("The answer broke off", e);
    }
  }
}
