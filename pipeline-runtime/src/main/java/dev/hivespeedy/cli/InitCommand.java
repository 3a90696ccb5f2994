package dev.hivespeedy.cli;

import dev.hivespeedy.api.CatalogSpec;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Grain;
import dev.hivespeedy.api.S3SpecBuilder;
import dev.hivespeedy.cli.init.Init;
import dev.hivespeedy.cli.init.InitOptions;
import dev.hivespeedy.status.DisplayText;
import dev.hivespeedy.table.Location;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    description =
        "Prints a resource for a table in a catalog, or for sample raw files, inferring types.")
final class InitCommand extends Subcommand {

  @Parameters(
      paramLabel = "SAMPLE",
      converter = LocationArgument.class,
      description = "Raw files or folders, local or on S3. Default: those of --source.")
  private List<Location> samples = new ArrayList<>();

  @Option(
      names = "--source",
      paramLabel = "LOCATION",
      description =
          "Where raw files land: s3://logs/dt={yyyy-MM-dd}/. Default: inferred from the samples' folders.")
  private @Nullable String source;

  @Option(names = "--location", paramLabel = "LOCATION", description = "The folder of a new table.")
  private @Nullable String location;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "The format of a new table: RCFile, ORC, Parquet or Iceberg. Default: RCFile.")
  private @Nullable FileFormat format;

  @Option(names = "--period", paramLabel = "PERIOD", description = "Day or Hour. Default: Day.")
  private Grain period = Grain.DAY;

  @Option(
      names = "--partition-by",
      paramLabel = "PATH",
      description = "The path of a value to partition a new table by. May be repeated.")
  private List<String> partitionBy = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "DATABASE.TABLE",
      description =
          "The table in the catalog. If it exists, it gives the location, columns and keys.")
  private @Nullable String table;

  @Option(
      names = "--metastore",
      paramLabel = "URI",
      description = "The catalog is this Hive metastore.")
  private @Nullable String metastore;

  @Option(names = "--glue", description = "The catalog is AWS Glue.")
  private boolean glue;

  @Option(
      names = "--shadow",
      paramLabel = "LOCATION",
      converter = LocationArgument.class,
      description =
          "Describe a copy of the table instead, named TABLE_shadow and kept in this folder.")
  private @Nullable Location shadow;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The resource's name. Default: the table's.")
  private @Nullable String name;

  @Option(names = "--region", paramLabel = "REGION", description = "The AWS region of S3 and Glue.")
  private @Nullable String region;

  @Option(names = "--s3-endpoint", paramLabel = "URL", description = "An S3 server other than AWS.")
  private @Nullable String s3Endpoint;

  @Option(
      names = "--glue-endpoint",
      paramLabel = "URL",
      description = "A Glue server other than AWS.")
  private @Nullable String glueEndpoint;

  @Override
  public Integer call() {
    var s3 =
        S3SpecBuilder.builder()
            .endpoint(s3Endpoint)
            .region(region)
            .pathStyleAccess(s3Endpoint != null)
            .build();
    var options =
        new InitOptions(
            name, source, location, samples, format, period, partitionBy, catalog(), shadow, s3);
    PrintWriter err = err();
    try {
      String yaml =
          new Init(options, Instant.now(), note -> err.println(DisplayText.printable(note))).yaml();
      out().printf("%s", yaml);
      return Exit.DONE;
    } catch (InitOptions.IncompleteException e) {
      throw wrongUsage(e.getMessage());
    }
  }

  private @Nullable CatalogSpec catalog() {
    boolean inGlue = glue || glueEndpoint != null;
    if (table == null && metastore == null && !inGlue) {
      return null;
    }
    if (table == null || inGlue == (metastore != null)) {
      throw wrongUsage("For a catalog, give --table and one of --metastore and --glue.");
    }
    int dot = table.indexOf('.');
    String database = dot < 0 ? "default" : table.substring(0, dot);
    String own = table.substring(dot + 1);
    return inGlue
        ? new CatalogSpec(null, new CatalogSpec.Glue(database, own, null, null, glueEndpoint), null)
        : new CatalogSpec(new CatalogSpec.HiveMetastore(metastore, database, own), null, null);
  }
}
