package dev.hivespeedy.sql.type;

import dev.hivespeedy.sql.WorkBudget;
import org.jspecify.annotations.Nullable;

/** Turns a value that is not NULL into another one, and counts the work. */
@FunctionalInterface
public interface Converter {
  @Nullable Object convert(Object value, WorkBudget budget);
}
