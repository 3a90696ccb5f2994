package dev.hivespeedy.operator.probe;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;

/** Sends JSON requests to a process that may hang, or be of a newer release than ours. */
final class Http {
  private static final int TIMEOUT_MILLIS = 3_000;
  private static final long MAX_RESPONSE_BYTES = 4 << 20;

  static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxDocumentLength(MAX_RESPONSE_BYTES).build())
                  .build())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
          .build();

  private Http() {}

  /** Throws FileNotFoundException for a 404. */
  static JsonNode get(URI url) throws IOException {
    return answer(open(url));
  }

  static void post(URI url, Object body) throws IOException {
    HttpURLConnection connection = open(url);
    connection.setDoOutput(true);
    connection.setRequestProperty("Content-Type", "application/json");
    try (OutputStream out = connection.getOutputStream()) {
      JSON.writeValue(out, body);
    }
    answer(connection);
  }

  private static HttpURLConnection open(URI url) throws IOException {
    var connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    connection.setInstanceFollowRedirects(false);
    return connection;
  }

  private static JsonNode answer(HttpURLConnection connection) throws IOException {
    try {
      int code = connection.getResponseCode();
      if (code == HttpURLConnection.HTTP_NOT_FOUND) {
        throw new FileNotFoundException("HTTP 404");
      }
      if (code / 100 != 2) {
        throw new IOException("HTTP " + code);
      }
      try (InputStream body = connection.getInputStream()) {
        return JSON.readTree(body);
      }
    } finally {
      connection.disconnect();
    }
  }
}
