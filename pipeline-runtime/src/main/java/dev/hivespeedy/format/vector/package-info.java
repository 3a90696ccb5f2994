/** Rows held by column, on their way to a library that writes ORC or Parquet. */
package dev.hivespeedy.format.vector;
