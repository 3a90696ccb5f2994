package dev.hivespeedy.table.crd;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code x-kubernetes-validations}.
 *
 * @param rule a CEL expression that is true for a valid resource
 * @param messageExpression CEL for a more exact message
 * @param fieldPath the field that the error names, relative to the field that has the rule
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record CelRule(
    String rule, String message, @Nullable String messageExpression, @Nullable String fieldPath) {

  CelRule(String rule, String message) {
    this(rule, message, null, null);
  }
}
