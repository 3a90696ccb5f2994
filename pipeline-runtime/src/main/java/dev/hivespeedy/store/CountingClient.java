package dev.hivespeedy.store;

import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.core.interceptor.SdkExecutionAttribute;
import software.amazon.awssdk.services.s3.DelegatingS3Client;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Request;

/** Wraps the JVM's shared S3 client, and counts one caller's requests apart from the others'. */
final class CountingClient extends DelegatingS3Client {
  private record Call(RequestCounter requests, AtomicInteger attempts) {}

  private static final ExecutionAttribute<Call> CALL = new ExecutionAttribute<>("SpeedyCall");

  private final RequestCounter requests;

  /** The shared client must have the interceptor {@link Attempts}. */
  CountingClient(S3Client shared, RequestCounter requests) {
    super(shared);
    this.requests = requests;
  }

  @Override
  @SuppressWarnings("unchecked") // A request's builder builds a request of the same type.
  protected <T extends S3Request, R> R invokeOperation(T request, Function<T, R> operation) {
    AwsRequestOverrideConfiguration counted =
        request
            .overrideConfiguration()
            .map(AwsRequestOverrideConfiguration::toBuilder)
            .orElseGet(AwsRequestOverrideConfiguration::builder)
            .putExecutionAttribute(CALL, new Call(requests, new AtomicInteger()))
            .build();
    return operation.apply((T) request.toBuilder().overrideConfiguration(counted).build());
  }

  /** Counts every attempt, including the retries that the SDK hides from its caller. */
  static final class Attempts implements ExecutionInterceptor {
    private static final Set<Integer> SLOW_DOWN = Set.of(429, 503);

    @Override
    public void beforeTransmission(Context.BeforeTransmission unused, ExecutionAttributes of) {
      Call call = of.getAttribute(CALL);
      call.requests().send(kind(of.getAttribute(SdkExecutionAttribute.OPERATION_NAME)));
      if (call.attempts().incrementAndGet() > 1) {
        call.requests().retry();
      }
    }

    @Override
    public void afterTransmission(Context.AfterTransmission context, ExecutionAttributes of) {
      if (SLOW_DOWN.contains(context.httpResponse().statusCode())) {
        of.getAttribute(CALL).requests().throttle();
      }
    }

    private static RequestCounter.Kind kind(String operation) {
      return switch (operation) {
        case "GetObject" -> RequestCounter.Kind.GET;
        case "HeadObject" -> RequestCounter.Kind.HEAD;
        case "ListObjectsV2", "ListMultipartUploads", "ListParts" -> RequestCounter.Kind.LIST;
        case "PutObject", "UploadPart" -> RequestCounter.Kind.PUT;
        case "UploadPartCopy" -> RequestCounter.Kind.COPY;
        case "DeleteObject", "DeleteObjects" -> RequestCounter.Kind.DELETE;
        default -> RequestCounter.Kind.MULTIPART;
      };
    }
  }
}
