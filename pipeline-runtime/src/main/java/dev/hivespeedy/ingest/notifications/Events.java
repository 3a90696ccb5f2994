package dev.hivespeedy.ingest.notifications;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.ledger.model.StoredJson;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * One message of the stream, parsed. S3 events come directly, through SNS or through EventBridge.
 */
sealed interface Events {

  /**
   * An object that was created.
   *
   * @param keys the keys that it may have. There are two if the message does not show whether its
   *     key is URL-encoded
   */
  record Created(String bucket, List<String> keys, long size, String etag) {}

  /** The objects that a message says were created: none, if it tells only of other events. */
  record Read(List<Created> created) implements Events {}

  /** What S3 sends when notifications are switched on. */
  record Test() implements Events {}

  record Unreadable(String why) implements Events {}

  static Events parse(byte[] message) {
    try {
      return parse(StoredJson.MAPPER.readTree(message));
    } catch (IOException e) {
      return new Unreadable("it is not JSON");
    } catch (IllegalArgumentException e) {
      return new Unreadable("its bucket, key, size or ETag is missing or malformed");
    }
  }

  /** Each shape of message has one branch here. No other class knows the shapes. */
  private static Events parse(JsonNode message) {
    if (message.path("Message").isTextual()) { // SNS wraps the event in a string.
      return parse(message.path("Message").asText().getBytes(StandardCharsets.UTF_8));
    }
    if (message.path("Event").asText().equals("s3:TestEvent")) {
      return new Test();
    }
    if (message.path("Records").isArray()) {
      return new Read(direct(message.path("Records")));
    }
    if (message.path("source").asText().equals("aws.s3")) {
      return new Read(eventBridge(message));
    }
    return new Unreadable("it is not an S3 event");
  }

  /** MinIO sends this shape too, with {@code s3:} before the event's name. */
  private static List<Created> direct(JsonNode records) {
    List<Created> created = new ArrayList<>();
    for (JsonNode record : records) {
      if (text(record.path("eventName")).contains("ObjectCreated:")) {
        JsonNode s3 = record.path("s3");
        String key = decode(text(s3.path("object").path("key")));
        created.add(created(s3, List.of(key), "eTag"));
      }
    }
    return created;
  }

  private static List<Created> eventBridge(JsonNode event) {
    if (!event.path("detail-type").asText().equals("Object Created")) {
      return List.of();
    }
    JsonNode detail = event.path("detail");
    String key = text(detail.path("object").path("key"));
    return List.of(created(detail, possibleKeys(key), "etag"));
  }

  /**
   * Gives the key both decoded and as it is, because EventBridge's documents do not say whether it
   * encodes keys.
   */
  private static List<String> possibleKeys(String key) {
    try {
      String decoded = decode(key);
      return decoded.equals(key) ? List.of(key) : List.of(decoded, key);
    } catch (IllegalArgumentException e) {
      return List.of(key);
    }
  }

  private static Created created(JsonNode parent, List<String> keys, String etagField) {
    JsonNode object = parent.path("object");
    return new Created(
        text(parent.path("bucket").path("name")),
        keys,
        object.path("size").asLong(), // MinIO leaves out a size of 0.
        text(object.path(etagField)).replace("\"", ""));
  }

  private static String decode(String key) {
    return URLDecoder.decode(key, StandardCharsets.UTF_8);
  }

  private static String text(JsonNode node) {
    if (!node.isTextual()) {
      throw new IllegalArgumentException();
    }
    return node.asText();
  }
}
