package dev.hivespeedy.e2e.servers;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;

/** Iceberg's own handlers of the REST protocol, over its catalog in memory, on loopback. */
public final class RestCatalog implements AutoCloseable {
  public static final String TOKEN = "test-token";

  private static final Pattern TABLES =
      Pattern.compile("/v1/namespaces/([^/]+)/tables(?:/([^/]+))?");

  private final ObjectMapper json =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.FIELD, Visibility.ANY)
          .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private final InMemoryCatalog catalog = new InMemoryCatalog();
  private final AtomicInteger repliesToLose = new AtomicInteger();
  private final HttpServer server;
  private volatile String token = TOKEN;
  private volatile boolean handsOutToken;

  /** It has a namespace named default. */
  public RestCatalog() throws IOException {
    RESTSerializers.registerAll(json);
    catalog.initialize("test", Map.of());
    catalog.createNamespace(Namespace.of("default"));
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  public URI uri() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  /** The next commits take effect, and are answered with a gateway's error. */
  public void loseReplies(int count) {
    repliesToLose.set(count);
  }

  /** From now on it takes only a new token, which it gives to whoever starts a session. */
  public void expireSessions() {
    token = UUID.randomUUID().toString();
    handsOutToken = true;
  }

  public TableMetadata metadata(String table) {
    return ((HasTableOperations) catalog.loadTable(TableIdentifier.of("default", table)))
        .operations()
        .current();
  }

  private void serve(HttpExchange exchange) throws IOException {
    Object reply;
    try {
      reply =
          ("Bearer " + token).equals(exchange.getRequestHeaders().getFirst("Authorization"))
                  || (handsOutToken && exchange.getRequestURI().getPath().equals("/v1/config"))
              ? answer(exchange)
              : error(401, new NotAuthorizedException("No token"));
    } catch (NoSuchTableException | NoSuchNamespaceException e) {
      reply = error(404, e);
    } catch (AlreadyExistsException | CommitFailedException e) {
      reply = error(409, e);
    }
    byte[] body = json.writeValueAsBytes(reply);
    try (exchange) {
      exchange.sendResponseHeaders(
          reply instanceof ErrorResponse error ? error.code() : 200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Object answer(HttpExchange exchange) throws IOException {
    Matcher path = TABLES.matcher(exchange.getRequestURI().getPath());
    if (!path.matches()) {
      ConfigResponse.Builder config = ConfigResponse.builder();
      return handsOutToken
          ? config.withOverride("header.Authorization", "Bearer " + token).build()
          : config.build();
    }
    if (path.group(2) == null) {
      return CatalogHandlers.createTable(
          catalog,
          Namespace.of(path.group(1)),
          json.readValue(exchange.getRequestBody(), CreateTableRequest.class));
    }
    TableIdentifier table = TableIdentifier.of(path.group(1), path.group(2));
    if (exchange.getRequestMethod().equals("GET")) {
      return CatalogHandlers.loadTable(catalog, table);
    }
    Object updated =
        CatalogHandlers.updateTable(
            catalog, table, json.readValue(exchange.getRequestBody(), UpdateTableRequest.class));
    return repliesToLose.getAndDecrement() > 0
        ? error(504, new IllegalStateException("Timed out"))
        : updated;
  }

  private static ErrorResponse error(int status, RuntimeException cause) {
    return ErrorResponse.builder()
        .responseCode(status)
        .withType(cause.getClass().getSimpleName())
        .withMessage(cause.getMessage())
        .build();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
