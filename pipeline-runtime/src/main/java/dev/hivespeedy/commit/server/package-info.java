/** The watcher's HTTP server. It serves the status, the metrics and a page, all from memory. */
package dev.hivespeedy.commit.server;
