/**
 * Checks parsed expressions, and turns them into evaluators. Start at {@link
 * dev.hivespeedy.sql.compile.TableExpressions}.
 */
package dev.hivespeedy.sql.compile;
