package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps between a record and its rows. */
@Section
@Buildable
public record TransformSpec(
    @JsonPropertyDescription("Makes one row for each item of an array, or each entry of a map.")
        @Nullable Explode explode,
    @JsonPropertyDescription(
            "A SQL condition. A row for which it is false or NULL is dropped, and counted as filtered.")
        @Nullable String where,
    @JsonPropertyDescription(
            "Conditions that each row must meet. A row for which one is false is a reject.")
        List<Check> checks,
    @JsonPropertyDescription("Keeps one row of each partition for each value of a key.")
        @Nullable Deduplicate deduplicate,
    @JsonPropertyDescription(
            "Your own Hive UDFs, from jars in the jobs' image or in SPEEDY_UDF_PATH.")
        List<UserFunction> functions) {

  public TransformSpec {
    checks = requireNonNullElse(checks, List.of());
    functions = requireNonNullElse(functions, List.of());
  }

  /** Makes several rows of one record, as Hive's {@code LATERAL VIEW explode} does. */
  @Section
  @Buildable
  public record Explode(
      @JsonPropertyDescription("The SQL expression that gives the array or the map.") @Required
          @Nullable String expr,
      @JsonPropertyDescription(
              "The item's name in other expressions. A map's entry is a struct of key and value.")
          @Required
          @Pattern(Syntax.COLUMN_NAME)
          @Nullable String as,
      @JsonPropertyDescription("A name for the item's index, which counts from 0.")
          @Pattern(Syntax.COLUMN_NAME)
          @Nullable String position,
      @JsonPropertyDescription(
              "If true, a record without items gives one row, whose item is NULL. Otherwise it gives none, and is counted as filtered.")
          boolean outer) {}

  /** A condition that each row must meet. */
  @Section
  @Buildable
  public record Check(
      @JsonPropertyDescription(
              "The name that the reject's reason gives. It must be unique in the list. Up to 128 letters, digits, -, _, dots and spaces.")
          @Required
          @Pattern(Syntax.CHECK_NAME)
          @Nullable String name,
      @JsonPropertyDescription("The SQL condition. A row for which it is NULL passes.") @Required
          @Nullable String expr) {}

  /** Says which rows are duplicates of each other. */
  @Section
  @Buildable
  public record Deduplicate(
      @JsonPropertyDescription(
              "The names of data columns or dynamic partition columns. Rows that are equal in all of them are duplicates.")
          @Required
          List<String> key,
      @JsonPropertyDescription(
              "If true, NULL equals NULL, as in SELECT DISTINCT. Otherwise a row with a NULL in its key is always kept.")
          boolean nullsAreEqual) {

    public Deduplicate {
      key = requireNonNullElse(key, List.of());
    }
  }

  /** A Hive UDF, as Hive's {@code CREATE FUNCTION} declares one. */
  @Section
  @Buildable
  public record UserFunction(
      @JsonPropertyDescription("The function's name in expressions. Letter case is ignored.")
          @Required
          @Pattern(Syntax.COLUMN_NAME)
          @Nullable String name,
      @JsonProperty("class")
          @JsonPropertyDescription(
              "The full name of a class that extends Hive's UDF or GenericUDF, such as com.example.GeoCountry.")
          @Required
          @Nullable String className) {}
}
