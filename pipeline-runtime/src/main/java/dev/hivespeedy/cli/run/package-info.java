/**
 * The parts of {@code speedy run}, which runs the whole pipeline in one process, and the handling
 * of local folders and failures that all commands share.
 */
package dev.hivespeedy.cli.run;
