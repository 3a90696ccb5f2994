package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import org.jspecify.annotations.Nullable;

/** How long a period stays open, and what becomes of files that miss it. */
@Section
@Buildable
public record LateFilesSpec(
    @JsonPropertyDescription(
            "How long after its end a period stays open. Default: " + LateFilesSpec.WAIT_TIME + ".")
        @JsonProperty("wait")
        @Pattern(Syntax.DURATION)
        String waitTime,
    @JsonPropertyDescription(
            "Also wait until no file has arrived for this long. Default: "
                + LateFilesSpec.QUIET_FOR
                + ".")
        @Pattern(Syntax.DURATION)
        String quietFor,
    @JsonPropertyDescription(
            "The longest that quietFor keeps a period open. It is raised to wait if it is less. Default: "
                + LateFilesSpec.MAX_WAIT
                + ".")
        @Pattern(Syntax.DURATION)
        String maxWait,
    @JsonPropertyDescription(
            "Append adds late files to the table as a new revision; Hold only counts them. Default: Append.")
        LatePolicy policy,
    @JsonPropertyDescription(
            "How long late files are gathered into one revision. Default: "
                + LateFilesSpec.BATCH_INTERVAL
                + ".")
        @Pattern(Syntax.DURATION)
        String batchInterval,
    @JsonPropertyDescription(
            "How long after its last commit a period is still swept and its _SUCCESS put back. "
                + "Raising it does not bring back a period that is past it. Default: "
                + LateFilesSpec.HORIZON
                + ".")
        @Pattern(Syntax.DURATION)
        String horizon,
    @JsonPropertyDescription(
            "A period is compacted once late files have left one of its partitions with more "
                + "files than this of under half targetFileSize. Without it, none is compacted.")
        @Min(1)
        @Max(LateFilesSpec.MOST_SMALL_FILES)
        @Nullable Integer maxSmallFiles) {

  public static final int MOST_SMALL_FILES = 10_000;

  private static final String WAIT_TIME = "15m";
  private static final String QUIET_FOR = "0s";
  private static final String MAX_WAIT = "2h";
  private static final String BATCH_INTERVAL = "10m";
  private static final String HORIZON = "7d";

  public LateFilesSpec {
    waitTime = requireNonNullElse(waitTime, WAIT_TIME);
    quietFor = requireNonNullElse(quietFor, QUIET_FOR);
    maxWait = requireNonNullElse(maxWait, MAX_WAIT);
    policy = requireNonNullElse(policy, LatePolicy.APPEND);
    batchInterval = requireNonNullElse(batchInterval, BATCH_INTERVAL);
    horizon = requireNonNullElse(horizon, HORIZON);
  }
}
