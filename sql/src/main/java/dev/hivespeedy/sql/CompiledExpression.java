package dev.hivespeedy.sql;

import dev.hivespeedy.table.DataType;
import java.util.Set;

/**
 * An expression that was checked, and is ready to be evaluated by one thread.
 *
 * @param inputs the indexes of the inputs that it names
 */
public record CompiledExpression(DataType type, Evaluator evaluator, Set<Integer> inputs) {}
