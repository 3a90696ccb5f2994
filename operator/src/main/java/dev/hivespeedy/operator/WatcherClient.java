package dev.hivespeedy.operator;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hivespeedy.api.PipelineStatus;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;

/** Fetches a watcher's {@code /status}. The watcher may be of a newer release than we are. */
final class WatcherClient {
  private static final int TIMEOUT_MILLIS = 3_000;
  private static final long LARGEST_ANSWER = 4 << 20;
  private static final ObjectReader READER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxDocumentLength(LARGEST_ANSWER).build())
                  .build())
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
          .build()
          .readerFor(PipelineStatus.class);

  private WatcherClient() {}

  static PipelineStatus fetch(URI url) throws IOException {
    var connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    connection.setInstanceFollowRedirects(false);
    try {
      if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw new IOException("HTTP " + connection.getResponseCode());
      }
      try (InputStream body = connection.getInputStream()) {
        PipelineStatus status = READER.readValue(body);
        if (status == null || status.periods() == null) {
          throw new IOException("the answer lists no periods");
        }
        return status;
      }
    } finally {
      connection.disconnect();
    }
  }
}
