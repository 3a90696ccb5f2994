package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import org.jspecify.annotations.Nullable;

/** A data column. */
@Section
@Buildable
public record ColumnSpec(
    @JsonPropertyDescription(
            "The column's name in Hive, of letters, digits and _. Unique among data and partition "
                + "columns, whatever the letter case.")
        @Required
        @Pattern(Syntax.COLUMN_NAME)
        @Size(max = Syntax.LONGEST_COLUMN_NAME)
        @Nullable String name,
    @JsonPropertyDescription(
            "A Hive type, such as bigint or map<string,string>. Inside { }, quote one that holds a comma.")
        @Required
        @Size(max = ColumnSpec.LONGEST_TYPE)
        @Nullable String type,
    @JsonPropertyDescription(
            "The keys that lead to the value, joined by dots; a key that holds a dot goes "
                + "in double quotes. _retired marks a column that is to be NULL from now on. Default: the name.")
        @Nullable String from,
    @JsonPropertyDescription(
            "How a timestamp or date is written, if not in ISO 8601 or epoch milliseconds: "
                + "epochSeconds, epochMillis, epochMicros, epochNanos or a java.time pattern.")
        @Nullable String format) {

  public static final int LONGEST_TYPE = 4096;
}
