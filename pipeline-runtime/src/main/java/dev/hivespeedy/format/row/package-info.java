/**
 * Makes staged rows of a raw file's records: it reads fields, explodes, filters, checks, computes
 * columns, and finds each row's period and partition. Start at {@link
 * dev.hivespeedy.format.row.RowReader}.
 */
package dev.hivespeedy.format.row;
