/** The operator's process and everything in it that talks to the API server or to a watcher. */
package dev.hivespeedy.operator;
