package dev.hivespeedy.catalog.rest;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.iceberg.Pointer;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.table.CatalogLink;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/** A REST catalog. The table's files are still reached with the pipeline's own credentials. */
final class RestPointer implements Pointer {
  private static final Map<String, String> VARIABLES =
      Map.of(
          "ICEBERG_REST_TOKEN",
          "token",
          "ICEBERG_REST_CREDENTIAL",
          "credential",
          "ICEBERG_REST_SCOPE",
          "scope",
          "ICEBERG_REST_OAUTH2_SERVER_URI",
          "oauth2-server-uri");

  private final TableIdentifier name;
  private final CatalogLink.Rest rest;
  private final StoreIo io;
  private @Nullable RESTSessionCatalog session;

  RestPointer(CatalogLink link, CatalogLink.Rest rest, StoreIo io) {
    this.name = TableIdentifier.of(link.database(), link.table());
    this.rest = rest;
    this.io = io;
  }

  /** Iceberg gives up on a token that it once fails to renew, so a refused session starts anew. */
  @Override
  public Optional<TableOperations> load() {
    try {
      return find();
    } catch (NotAuthorizedException e) {
      if (session == null) {
        throw e;
      }
      IOUtils.closeQuietly(session);
      session = null;
      return find();
    }
  }

  private Optional<TableOperations> find() {
    try {
      return Optional.of(((HasTableOperations) catalog().loadTable(name)).operations());
    } catch (NoSuchTableException e) {
      return Optional.empty();
    }
  }

  @Override
  public void create(
      Schema schema, PartitionSpec spec, String location, Map<String, String> properties) {
    catalog().createTable(name, schema, spec, location, properties);
  }

  @Override
  public Optional<CatalogException> explain(Call doing, Throwable cause) {
    if (!(cause instanceof NotAuthorizedException)) {
      return Optional.empty();
    }
    String message =
        "The catalog of %s does not let the pipeline in (%s). Set ICEBERG_REST_TOKEN or ICEBERG_REST_CREDENTIAL."
            .formatted(name, String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
    return Optional.of(new CatalogException.Refused(message, cause));
  }

  private Catalog catalog() {
    if (session == null) {
      var started =
          new RESTSessionCatalog(
              settings ->
                  HTTPClient.builder(settings)
                      .uri(settings.get(CatalogProperties.URI))
                      .withHeaders(RESTUtil.configHeaders(settings))
                      .build(),
              (context, settings) -> io);
      try {
        started.initialize("speedy", settings());
      } catch (RuntimeException e) {
        IOUtils.closeQuietly(started);
        throw e;
      }
      session = started;
    }
    return session.asCatalog(SessionCatalog.SessionContext.createEmpty());
  }

  private Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put(CatalogProperties.URI, rest.uri().toString());
    settings.put("rest.client.connection-timeout-ms", "3000");
    settings.put("rest.client.socket-timeout-ms", "60000");
    settings.put("rest.client.max-retries", "2");
    if (rest.warehouse() != null) {
      settings.put(CatalogProperties.WAREHOUSE_LOCATION, rest.warehouse());
    }
    VARIABLES.forEach(
        (variable, setting) ->
            Optional.ofNullable(System.getenv(variable))
                .ifPresent(value -> settings.put(setting, value)));
    return settings;
  }
}
