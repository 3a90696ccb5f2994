/**
 * Compares generated expressions with Hive 4.1. Start at {@link
 * dev.hivespeedy.e2e.expressions.ExpressionsTest}.
 */
package dev.hivespeedy.e2e.expressions;
