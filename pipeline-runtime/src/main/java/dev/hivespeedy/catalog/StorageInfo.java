package dev.hivespeedy.catalog;

import dev.hivespeedy.table.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive's storage descriptor: where a table's or a partition's files are, and how to read them. */
public record StorageInfo(
    String location,
    String inputFormat,
    String outputFormat,
    String serde,
    Map<String, String> serdeProperties,
    List<CatalogField> columns) {
  private static final Pattern S3 = Pattern.compile("(?is)s3[an]?://([^/]+)/*(.*?)/*");
  private static final Pattern FILE = Pattern.compile("(?is)(?:file:(?://(?:localhost)?)?)?(/.*)");

  /** Parses the location. Returns empty if it is on an unsupported store, such as HDFS. */
  public Optional<Location> folder() {
    return parse(location);
  }

  /** Parses any path from a catalog, like {@link #folder}. */
  public static Optional<Location> parse(String location) {
    Matcher s3 = S3.matcher(location);
    if (s3.matches()) {
      var bucket = new Location.S3(s3.group(1), "");
      return Optional.of(s3.group(2).isEmpty() ? bucket : bucket.folder(s3.group(2)));
    }
    Matcher file = FILE.matcher(location);
    return file.matches()
        ? Optional.of(new Location.Local(Path.of(file.group(1)).normalize()))
        : Optional.empty();
  }

  /** Describes files of the same format in a subfolder. The path is not URL-encoded. */
  StorageInfo below(String path, List<CatalogField> fileColumns) {
    String folder = location.replaceFirst("/*$", "/") + path;
    return new StorageInfo(folder, inputFormat, outputFormat, serde, serdeProperties, fileColumns);
  }

  /**
   * Tells whether this descriptor reads those files correctly. It may have extra columns at its
   * end, as after {@code ADD COLUMNS ... CASCADE}.
   */
  boolean reads(StorageInfo files) {
    return folder().equals(files.folder())
        && inputFormat.equals(files.inputFormat)
        && serde.equals(files.serde)
        && serdeProperties.equals(files.serdeProperties)
        && CatalogField.isPrefix(files.columns, columns);
  }
}
