package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** How to reach S3. */
@Section
@Buildable
public record S3Spec(
    @JsonPropertyDescription("The URL of an S3 server other than AWS, such as http://minio:9000.")
        @Nullable String endpoint,
    @JsonPropertyDescription("The AWS region. Default: the region from the AWS provider chain.")
        @Nullable String region,
    @JsonPropertyDescription(
            "If true, the bucket's name goes in the URL's path and not in its host. Most servers other than AWS need that.")
        boolean pathStyleAccess,
    @JsonPropertyDescription(
            "On Kubernetes, the name of a Secret that holds AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Default: the credentials from the AWS provider chain.")
        @Nullable String credentialsSecret,
    @JsonPropertyDescription(
            "The server-side encryption that every write asks for. Set it if the bucket's policy demands that header. Default: the bucket's own encryption.")
        @Nullable Encryption encryption,
    @JsonPropertyDescription(
            "The canned ACL that every write asks for. Set it if the bucket's policy demands one, or if another account owns the bucket.")
        @Nullable CannedAcl acl) {

  /** The server-side encryption of the objects that a pipeline writes. */
  @Section
  @Buildable
  public record Encryption(
      @JsonPropertyDescription("Whether S3 or KMS holds the key.") @Required
          @Nullable EncryptionType type,
      @JsonPropertyDescription(
              "For SSE-KMS, the key's ARN, spelled as in the bucket's policy. Default: the AWS managed key aws/s3.")
          @Nullable String kmsKey) {}
}
