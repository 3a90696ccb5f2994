package dev.hivespeedy.cli.init;

import dev.hivespeedy.api.CatalogSpec;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Grain;
import dev.hivespeedy.api.S3Spec;
import dev.hivespeedy.table.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user tells {@code speedy init}. The rest is found out.
 *
 * @param samples raw files, or folders of them
 * @param partitionBy paths to values in a record
 * @param shadow where to write a copy of the catalog's table, in place of the table itself
 */
public record InitOptions(
    @Nullable String name,
    @Nullable String source,
    @Nullable String location,
    List<Location> samples,
    @Nullable FileFormat format,
    Grain period,
    List<String> partitionBy,
    @Nullable CatalogSpec catalog,
    @Nullable Location shadow,
    S3Spec s3) {

  /** They do not add up to a table. The message says which option to give. */
  public static final class UnclearException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnclearException(String message) {
      super(message);
    }
  }
}
