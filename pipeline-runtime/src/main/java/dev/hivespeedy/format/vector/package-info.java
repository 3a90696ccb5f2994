/**
 * What ORC and Parquet share: rows are collected in column vectors, which the format's library then
 * writes.
 */
package dev.hivespeedy.format.vector;
