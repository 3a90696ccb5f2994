package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Pattern;
import org.jspecify.annotations.Nullable;

/** Where records wait between the two jobs. */
@Section
@Buildable
public record StagingSpec(
    @JsonPropertyDescription(
            "The folder of staged files: on S3 if the table is, and local if it is not. "
                + "Default: _speedy/staging below the table's location, or below an Iceberg "
                + "table's workLocation.")
        @Nullable String location,
    @JsonPropertyDescription(
            "How much JSON, before compression, a staged file holds, from 1Ki to 1Gi. Default: "
                + StagingSpec.ROLL_SIZE
                + ".")
        @Pattern(Syntax.SIZE)
        String rollSize) {

  private static final String ROLL_SIZE = "128Mi";

  public StagingSpec {
    rollSize = requireNonNullElse(rollSize, ROLL_SIZE);
  }
}
