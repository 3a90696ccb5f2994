/** Reads a period's rows back, from our table or another program's, and compares them. */
package dev.hivespeedy.cli.rows;
