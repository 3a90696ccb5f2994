/** {@code speedy init}: generates a resource from a script, a catalog's table or raw files. */
package dev.hivespeedy.cli.init;
