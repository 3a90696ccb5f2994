package dev.hivespeedy.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;

/**
 * Receives an answer's XML before the SDK parses it. A connection that breaks under the parser is
 * not always retried, nor even reported as one of the SDK's exceptions.
 */
final class WholeAnswers implements ExecutionInterceptor {
  @Override
  public Optional<InputStream> modifyHttpResponseContent(
      Context.ModifyHttpResponse context, ExecutionAttributes unused) {
    boolean isFile =
        context.request() instanceof GetObjectRequest && context.httpResponse().isSuccessful();
    return isFile ? context.responseBody() : context.responseBody().map(WholeAnswers::receive);
  }

  private static InputStream receive(InputStream body) {
    try (body) {
      return new ByteArrayInputStream(body.readAllBytes());
    } catch (IOException e) {
      throw RetryableException.create("The answer broke off", e);
    }
  }
}
