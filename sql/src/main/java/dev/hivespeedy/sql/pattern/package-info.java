/**
 * The patterns that functions take as arguments: regular expressions, LIKE, JSON paths and the
 * patterns of times. A search with any of them counts its work in the record's budget.
 */
package dev.hivespeedy.sql.pattern;
