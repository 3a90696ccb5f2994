/** Finds the date in a path of raw files, whether that is a sample's or a script's. */
package dev.hivespeedy.cli.init.folder;
