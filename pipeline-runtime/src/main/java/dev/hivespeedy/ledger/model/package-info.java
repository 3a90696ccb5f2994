/**
 * The records that the ledger stores, and the state that they add up to. Nothing here does I/O.
 *
 * <p>A build is <i>live</i> until its <i>verdict</i> commits or drops it. Each raw file that it
 * admits gets an <i>answer</i> in its log: a receipt, or the note that the file has vanished. The
 * build is <i>sealed</i> when it takes no more files, its log is <i>closed</i> when all of them are
 * read and staged, and it is <i>prepared</i> when all its rows are in open uploads.
 */
package dev.hivespeedy.ledger.model;
