package dev.hivespeedy.catalog;

import dev.hivespeedy.table.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a table's or a partition's files are, and how Hive is to read them. */
public record StorageInfo(
    String location,
    String inputFormat,
    String outputFormat,
    String serde,
    Map<String, String> serdeProperties,
    List<CatalogField> columns) {
  private static final Pattern S3 = Pattern.compile("(?is)s3[an]?://([^/]+)/*(.*?)/*");
  private static final Pattern FILE = Pattern.compile("(?is)(?:file:(?://(?:localhost)?)?)?(/.*)");

  /** The location as one of ours. Empty if it is on another kind of store, such as HDFS. */
  public Optional<Location> folder() {
    return parse(location);
  }

  /** The same for any path that a catalog gives. */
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

  /** The same kind of files in a folder below. A catalog takes a path as it is, not as a URL. */
  StorageInfo below(String path, List<CatalogField> itsColumns) {
    String folder = location.replaceFirst("/*$", "/") + path;
    return new StorageInfo(folder, inputFormat, outputFormat, serde, serdeProperties, itsColumns);
  }

  /** Columns may have been appended to it since, as by {@code ADD COLUMNS ... CASCADE}. */
  boolean reads(StorageInfo files) {
    return folder().equals(files.folder())
        && inputFormat.equals(files.inputFormat)
        && serde.equals(files.serde)
        && serdeProperties.equals(files.serdeProperties)
        && CatalogField.isPrefix(files.columns, columns);
  }
}
