package dev.hivespeedy.operator.desired;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.table.InvalidTableException;

/** Converts part of a resource to its Java type. The API server does not check all types. */
final class SpecBinding {
  private SpecBinding() {}

  /** Throws InvalidTableException, naming the field below {@code path} that has the wrong type. */
  static <T> T bind(String path, JsonNode written, Class<T> type) {
    try {
      return KubernetesJson.as(written, type);
    } catch (IllegalArgumentException e) {
      String field = e.getCause() instanceof JsonMappingException mismatch ? below(mismatch) : "";
      throw new InvalidTableException(
          path + field, "is not a value that this field takes; check its type and its indentation");
    }
  }

  private static String below(JsonMappingException mismatch) {
    return mismatch.getPath().stream()
        .map(s -> s.getFieldName() == null ? "[" + s.getIndex() + "]" : "." + s.getFieldName())
        .collect(joining());
  }
}
