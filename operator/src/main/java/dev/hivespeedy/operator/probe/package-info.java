/** Polls watchers and JobManagers in the background, so that a pass never waits for them. */
package dev.hivespeedy.operator.probe;
