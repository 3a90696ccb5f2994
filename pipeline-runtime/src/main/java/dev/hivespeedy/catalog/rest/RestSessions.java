package dev.hivespeedy.catalog.rest;

import dev.hivespeedy.table.CatalogLink;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;

/** Starts sessions with a REST catalog, and takes the secrets from environment variables. */
record RestSessions(CatalogLink.Rest rest, Map<String, String> environment, FileIO io) {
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

  RESTSessionCatalog start() {
    var session = new RESTSessionCatalog(this::client, (context, settings) -> io);
    try {
      session.initialize("speedy", settings());
      return session;
    } catch (RuntimeException e) {
      IOUtils.closeQuietly(session);
      throw e;
    }
  }

  private RESTClient client(Map<String, String> settings) {
    RESTClient client =
        HTTPClient.builder(settings)
            .uri(settings.get(CatalogProperties.URI))
            .withHeaders(RESTUtil.configHeaders(settings))
            .build();
    return rest.allowSecretOverHttp() ? client : SecretGuard.around(client, settings);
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
            Optional.ofNullable(environment.get(variable))
                .ifPresent(value -> settings.put(setting, value)));
    return settings;
  }

  /** Leaves out the environment, because it contains secrets. */
  @Override
  public String toString() {
    return rest.toString();
  }
}
