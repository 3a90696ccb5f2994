package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import org.apache.commons.io.function.Uncheck;

/**
 * The JSON mapping of all stored records. It ignores unknown fields, so that a later release can
 * add some.
 */
public final class StoredJson {
  public static final ObjectMapper MAPPER = mapper(new JsonFactory());

  private StoredJson() {}

  public static ObjectMapper mapper(JsonFactory syntax) {
    return new ObjectMapper(syntax)
        .registerModule(new JavaTimeModule())
        .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
        .setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL)
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  }

  public static byte[] bytes(Object value) {
    return Uncheck.get(() -> MAPPER.writeValueAsBytes(value));
  }
}
