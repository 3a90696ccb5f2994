package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How rows are divided into folders. */
@Section
@Buildable
public record PartitioningSpec(
    @JsonPropertyDescription("The unit that gets a _SUCCESS. Default: Day.") Grain period,
    @JsonPropertyDescription(
            "The zone in which periods begin and end. Default: " + PartitioningSpec.TIME_ZONE + ".")
        @Pattern(Syntax.ZONE)
        @Size(max = Syntax.LONGEST_ZONE)
        String timeZone,
    @JsonPropertyDescription(
            "The partition columns that name the period. Together they must tell periods apart. "
                + "Default: the catalog table's, or else dt as yyyy-MM-dd, and for Hour also hour as HH.")
        @Size(max = PartitioningSpec.MOST_COLUMNS)
        @Nullable List<Time> time,
    @JsonPropertyDescription(
            "The partition columns whose values come from the record. Default: the catalog table's, or else none.")
        @Size(max = PartitioningSpec.MOST_COLUMNS)
        @Nullable List<Dynamic> dynamic,
    @JsonPropertyDescription(
            "A period with more partitions than this is Held. Default: "
                + PartitioningSpec.MAX_PARTITIONS
                + ".")
        @Min(1)
        @Max(PartitioningSpec.MOST_PARTITIONS)
        Integer maxPartitions,
    @JsonPropertyDescription("Takes the period from the record, not from the raw file's key.")
        @Nullable EventTime eventTime) {

  public static final String TIME_ZONE = "UTC";
  public static final String KEY_TYPE = "string";
  private static final int MAX_PARTITIONS = 5000;
  private static final String NAME =
      "The column's name in Hive, of letters, digits and _, but not starting with _. Folder names "
          + "have it in lower case.";

  public PartitioningSpec {
    period = requireNonNullElse(period, Grain.DAY);
    timeZone = requireNonNullElse(timeZone, TIME_ZONE);
    maxPartitions = requireNonNullElse(maxPartitions, MAX_PARTITIONS);
  }

  public static final int MOST_PARTITIONS = 1_000_000;

  /** Of time columns, and of dynamic ones. */
  public static final int MOST_COLUMNS = 32;

  /** Of a time column's pattern, and of a dynamic column's path. */
  public static final int LONGEST_TEXT = 512;

  public static final Time DT = new Time("dt", "yyyy-MM-dd");
  public static final Time HOUR = new Time("hour", "HH");

  public static List<Time> defaultTime(Grain period) {
    return period == Grain.DAY ? List.of(DT) : List.of(DT, HOUR);
  }

  /** A partition column whose value is the period's start. */
  @Section
  @Buildable
  public record Time(
      @JsonPropertyDescription(NAME)
          @Required
          @Pattern(Syntax.COLUMN_NAME)
          @Size(max = Syntax.LONGEST_COLUMN_NAME)
          @Nullable String name,
      @JsonPropertyDescription("The java.time pattern that writes the period's start.")
          @Required
          @Size(max = PartitioningSpec.LONGEST_TEXT)
          @Nullable String pattern) {}

  /** A partition column whose value comes from the record. */
  @Section
  @Buildable
  public record Dynamic(
      @JsonPropertyDescription(NAME)
          @Required
          @Pattern(Syntax.COLUMN_NAME)
          @Size(max = Syntax.LONGEST_COLUMN_NAME)
          @Nullable String name,
      @JsonPropertyDescription(
              "The keys that lead to the value, joined by dots; a key that holds a dot goes "
                  + "in double quotes. It may be corrected, and a rebuild applies that to committed periods. Default: the name.")
          @Size(max = PartitioningSpec.LONGEST_TEXT)
          @Nullable String from,
      @JsonPropertyDescription(
              "The column's type in Hive: string, varchar(n), tinyint, smallint, int, bigint, boolean or date. Default: "
                  + PartitioningSpec.KEY_TYPE
                  + ".")
          @Pattern(Syntax.KEY_TYPE)
          @Size(max = 16)
          String type) {
    public Dynamic {
      type = requireNonNullElse(type, KEY_TYPE);
    }
  }

  /** Where a record says when it happened. */
  @Section
  @Buildable
  public record EventTime(
      @JsonPropertyDescription("The keys that lead to the record's time, joined by dots.") @Required
          @Nullable String from,
      @JsonPropertyDescription(
              "How it is written, as for a column. Default: the format of the column that reads the same keys.")
          @Nullable String format,
      @JsonPropertyDescription(
              "How much older than its file's period a record may be. At most "
                  + EventTime.MOST_PERIODS
                  + " periods. Default: "
                  + EventTime.MAX_LAG
                  + ".")
          @Pattern(Syntax.DURATION)
          String maxLag,
      @JsonPropertyDescription(
              "How far past the end of its file's period a record may be. At most "
                  + EventTime.MOST_PERIODS
                  + " periods. Default: "
                  + EventTime.MAX_LEAD
                  + ".")
          @Pattern(Syntax.DURATION)
          String maxLead) {

    public static final String MAX_LAG = "1d";
    public static final String MAX_LEAD = "1h";

    /** Each period that a raw file can feed has a build open for it. */
    public static final int MOST_PERIODS = 72;

    public EventTime {
      maxLag = requireNonNullElse(maxLag, MAX_LAG);
      maxLead = requireNonNullElse(maxLead, MAX_LEAD);
    }
  }
}
