/** Reads SQL text into tokens and expressions. It knows nothing of names or of functions. */
package dev.hivespeedy.sql.syntax;
