package dev.hivespeedy.api;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;

/** Stands in for sections that a user left out. */
final class Sections {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Sections() {}

  /** The section as if it had been written {@code {}}: all defaults. */
  static <T extends Record> T empty(Class<T> section) {
    return MAPPER.convertValue(Map.of(), section);
  }
}
