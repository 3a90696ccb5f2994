/** Interprets the observed state of a table's jobs and watcher. It does no I/O. */
package dev.hivespeedy.operator.observed;
