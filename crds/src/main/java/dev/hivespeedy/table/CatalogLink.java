package dev.hivespeedy.table;

import java.net.URI;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The table's entry in a catalog.
 *
 * @param database in lower case, as is {@code table}
 * @param scheme by which the catalog's users reach the table's store: s3, s3a or file
 */
public record CatalogLink(Service service, String database, String table, String scheme) {

  /** A kind of catalog, and how to reach it. */
  public sealed interface Service {}

  /** The addresses are tried in turn. */
  public record HiveMetastore(List<URI> uris) implements Service {}

  /** Credentials come from the AWS provider chain. */
  public record Glue(@Nullable String region, @Nullable String catalogId, @Nullable URI endpoint)
      implements Service {}

  /**
   * An Iceberg REST catalog.
   *
   * @param allowSecretOverHttp whether its token or credential may leave this host unencrypted
   */
  public record Rest(URI uri, @Nullable String warehouse, boolean allowSecretOverHttp)
      implements Service {}

  /** Iceberg's way to do without a service: the table's own folder says what is current. */
  public record Hadoop(Location location) implements Service {}

  /** A Hadoop table has no database and no name, and a resource takes nothing from it. */
  public static CatalogLink hadoop(Location location, String scheme) {
    return new CatalogLink(new Hadoop(location), "", "", scheme);
  }

  public boolean isHadoop() {
    return service instanceof Hadoop;
  }

  /** Another table of the same catalog: {@code database.table}, or one in the same database. */
  public CatalogLink sibling(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    int dot = lower.indexOf('.');
    return new CatalogLink(
        service, dot < 0 ? database : lower.substring(0, dot), lower.substring(dot + 1), scheme);
  }

  /** A folder as the catalog's users must write it. */
  public String address(Location folder) {
    return scheme + ":" + folder.toString().replaceFirst("^s3:", "");
  }

  /** Such as {@code default.actions}. */
  public String name() {
    return service instanceof Hadoop hadoop ? hadoop.location().toString() : database + "." + table;
  }
}
