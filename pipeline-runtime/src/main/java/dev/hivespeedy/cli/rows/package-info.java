/** {@code speedy cat} and {@code diff}: reads a period's rows from any table, and compares them. */
package dev.hivespeedy.cli.rows;
