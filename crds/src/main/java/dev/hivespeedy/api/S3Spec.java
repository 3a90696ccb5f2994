package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

/** How to reach S3. */
@Section
public record S3Spec(
    @JsonPropertyDescription("The URL of an S3 server other than AWS, such as http://minio:9000.")
        @Nullable String endpoint,
    @JsonPropertyDescription("The region. Default: from the AWS provider chain.")
        @Nullable String region,
    @JsonPropertyDescription(
            "Puts the bucket in the URL's path, as most servers other than AWS need.")
        boolean pathStyleAccess,
    @JsonPropertyDescription(
            "On Kubernetes, a Secret that holds AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. "
                + "Default: the AWS provider chain.")
        @Nullable String credentialsSecret) {}
