/** What a file format implements: chunks of rows, and the table files that they join into. */
package dev.hivespeedy.format.chunk;
