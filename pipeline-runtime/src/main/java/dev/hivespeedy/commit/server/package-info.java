/** The watcher's port: its status, metrics and page, all from memory. */
package dev.hivespeedy.commit.server;
