package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Pattern;
import org.jspecify.annotations.Nullable;

/** The staged files, in which the ingest job hands records to the convert job. */
@Section
@Buildable
public record StagingSpec(
    @JsonPropertyDescription(
            "The folder for staged files. It must be on S3 if the table is, and local if the table is local. Default: _speedy/staging below the table's location, or below an Iceberg table's workLocation.")
        @Nullable String location,
    @JsonPropertyDescription(
            "The amount of JSON, before compression, at which a staged file is closed and a new one begins. From 1Ki to 1Gi. Default: "
                + StagingSpec.ROLL_SIZE
                + ".")
        @Pattern(Syntax.SIZE)
        String rollSize) {

  private static final String ROLL_SIZE = "128Mi";

  public StagingSpec {
    rollSize = requireNonNullElse(rollSize, ROLL_SIZE);
  }
}
