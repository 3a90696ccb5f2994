package dev.hivespeedy.operator.desired;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
import java.util.List;

/** Gives a type to something that a user wrote and the API server let through. */
final class Binding {
  private Binding() {}

  /** Throws InvalidTableException, naming the field below {@code path} that does not fit. */
  static <T> T bind(String path, JsonNode written, Class<T> type) {
    try {
      return KubernetesJson.as(written, type);
    } catch (IllegalArgumentException e) {
      String field = e.getCause() instanceof JsonMappingException misfit ? below(misfit) : "";
      throw new InvalidTableException(
          List.of(
              new Problem(
                  path + field,
                  "is not a value that this field takes; check its type and its indentation")));
    }
  }

  private static String below(JsonMappingException misfit) {
    return misfit.getPath().stream()
        .map(s -> s.getFieldName() == null ? "[" + s.getIndex() + "]" : "." + s.getFieldName())
        .collect(joining());
  }
}
