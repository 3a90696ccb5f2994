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

/** The Hive table. */
@Section
@Buildable
public record TableSpec(
    @JsonPropertyDescription("The table's folder. Immutable.") @Required @Nullable String location,
    @JsonPropertyDescription(
            "For Iceberg: a folder of this table's alone, outside its location, for the ledger, "
                + "the rejects and the lasting _SUCCESS. Immutable once set. Default: "
                + "<parent of the location>/_speedy/<last name of the location>.")
        @Nullable String workLocation,
    @JsonPropertyDescription("The format of table files. Immutable. Default: RCFile.")
        FileFormat format,
    @JsonPropertyDescription(
            "How an RCFile holds its cells: in binary, or with Columnar as text. Immutable. Default: the catalog table's, or else LazyBinaryColumnar.")
        @Nullable Serde serde,
    @JsonPropertyDescription(
            "For Parquet and LazyBinaryColumnar: the zone in which Spark, Trino and Hive before 3.1 "
                + "show timestamps as they were written. Default: "
                + TableSpec.TIMESTAMP_ZONE
                + ".")
        @Pattern(Syntax.ZONE)
        String timestampZone,
    @JsonPropertyDescription(
            "The codec of table files. Parquet and Iceberg have no Deflate. Default: Snappy.")
        Compression compression,
    @JsonPropertyDescription(
            "How hard Gzip, Deflate or Zstd tries; for ORC, only Zstd. Higher is smaller and "
                + "slower. Default: "
                + TableSpec.DEFLATE_LEVEL
                + ", and "
                + TableSpec.ZSTD_LEVEL
                + " for Zstd.")
        @Min(1)
        @Max(TableSpec.HIGHEST_LEVEL)
        @Nullable Integer compressionLevel,
    @JsonPropertyDescription(
            "The size that table files are filled to, from 1Ki to 16Gi. Default: "
                + TableSpec.TARGET_FILE_SIZE
                + ".")
        @Pattern(Syntax.SIZE)
        String targetFileSize,
    @JsonPropertyDescription(
            "The data columns, without the partition columns. Append-only. Required if there is "
                + "no catalog. Default: the catalog table's.")
        @Size(max = TableSpec.MOST_COLUMNS)
        List<ColumnSpec> columns,
    @JsonPropertyDescription("How rows are divided into folders. Immutable, but for maxPartitions.")
        PartitioningSpec partitioning,
    @JsonPropertyDescription(
            "The catalog that has the table: exactly one of hiveMetastore, glue and, for Iceberg, "
                + "rest. An Iceberg table with none is a Hadoop table at its location.")
        @Nullable CatalogSpec catalog) {

  public static final int MOST_COLUMNS = 1000;
  public static final int DEFLATE_LEVEL = 2;
  public static final int ZSTD_LEVEL = 3;
  public static final int HIGHEST_LEVEL = 12;

  private static final String TIMESTAMP_ZONE = "UTC";
  private static final String TARGET_FILE_SIZE = "256Mi";

  public TableSpec {
    format = requireNonNullElse(format, FileFormat.RCFILE);
    timestampZone = requireNonNullElse(timestampZone, TIMESTAMP_ZONE);
    compression = requireNonNullElse(compression, Compression.SNAPPY);
    targetFileSize = requireNonNullElse(targetFileSize, TARGET_FILE_SIZE);
    columns = requireNonNullElse(columns, List.of());
    partitioning = requireNonNullElse(partitioning, PartitioningSpecBuilder.builder().build());
  }
}
