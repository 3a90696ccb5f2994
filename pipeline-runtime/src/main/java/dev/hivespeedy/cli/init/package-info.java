/** {@code speedy init}: generates a resource from a table in a catalog, or from raw files. */
package dev.hivespeedy.cli.init;
