/**
 * How a built-in function is declared, and how a call of it is checked. Start at {@link
 * dev.hivespeedy.sql.function.BuiltIn}.
 */
package dev.hivespeedy.sql.function;
