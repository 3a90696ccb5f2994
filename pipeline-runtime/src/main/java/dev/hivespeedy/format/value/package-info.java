/** The rules by which a JSON value becomes a Hive value, the same for every file format. */
package dev.hivespeedy.format.value;
