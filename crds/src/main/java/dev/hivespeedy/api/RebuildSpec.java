package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** A request to build periods once more. */
@Section
@Buildable
public record RebuildSpec(
    @JsonPropertyDescription(
            "Identifies the request: under one name a period is rebuilt once. Unique; up to 63 "
                + "letters, digits, -, _ and dots.")
        @Required
        @Pattern(Syntax.REBUILD_NAME)
        @Nullable String name,
    @JsonPropertyDescription("The first period; it may lie before startFrom.")
        @Required
        @Pattern(Syntax.PERIOD)
        @Nullable String from,
    @JsonPropertyDescription("The last period, inclusive.") @Required @Pattern(Syntax.PERIOD)
        @Nullable String to,
    @JsonPropertyDescription(
            "Deletes files in the periods' folders that this pipeline did not write.")
        boolean replaceForeign,
    @JsonPropertyDescription(
            "Goes ahead even if raw files that the table covers, or that an earlier build had "
                + "read, are gone, losing their rows.")
        boolean allowMissing) {}
