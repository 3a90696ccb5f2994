/** The steps from a stored raw file to its records and their partitions. */
package dev.hivespeedy.format.raw;
