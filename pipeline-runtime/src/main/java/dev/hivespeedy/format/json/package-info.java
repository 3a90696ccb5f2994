/** Checks JSON and finds values in it where it lies, without building a tree. */
package dev.hivespeedy.format.json;
