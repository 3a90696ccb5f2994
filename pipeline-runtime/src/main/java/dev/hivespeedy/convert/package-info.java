/**
 * The convert job: staged files to chunks, and chunks to prepared files. It has no Flink state. All
 * that it does can be read off the ledger, and any step may be repeated.
 */
package dev.hivespeedy.convert;
