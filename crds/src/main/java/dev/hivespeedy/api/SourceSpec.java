package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** Where raw files land, and how we learn of them. */
@Section
@Buildable
public record SourceSpec(
    @JsonPropertyDescription(
            "The folder of a period's raw files, with java.time patterns in braces: "
                + "s3://logs/actions/dt={yyyy-MM-dd}/. Every file below it counts, at any depth, "
                + "unless it is a folder marker or a name on the way starts with _ or a dot.")
        @Required
        @Nullable String location,
    @JsonPropertyDescription("The zone of the patterns in location. Default: the table's.")
        @Pattern(Syntax.ZONE)
        @Nullable String timeZone,
    @JsonPropertyDescription("S3 event notifications. Without them, sweeps alone find the files.")
        @Nullable Notifications notifications,
    @JsonPropertyDescription(
            "How often the source is listed. At least 10ms. Default: "
                + SourceSpec.SWEEP_WITH_NOTIFICATIONS
                + ", or "
                + SourceSpec.SWEEP_WITHOUT_NOTIFICATIONS
                + " without notifications.")
        @Pattern(Syntax.DURATION)
        @Nullable String sweepInterval) {

  public static final String SWEEP_WITH_NOTIFICATIONS = "5m";
  public static final String SWEEP_WITHOUT_NOTIFICATIONS = "10s";

  /** The channel of S3 event notifications. */
  @Section
  @Buildable
  public record Notifications(
      @JsonPropertyDescription("The Kinesis stream that carries them.") @Required Kinesis kinesis) {

    public Notifications {
      kinesis = requireNonNullElse(kinesis, SourceSpecKinesisBuilder.builder().build());
    }
  }

  /** A Kinesis stream. */
  @Section
  @Buildable
  public record Kinesis(
      @JsonPropertyDescription("The stream's ARN.") @Required @Pattern(Syntax.STREAM_ARN)
          @Nullable String streamArn,
      @JsonPropertyDescription("The URL of a Kinesis server other than AWS.")
          @Nullable String endpoint) {}
}
