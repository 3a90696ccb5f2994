/** Requests to tables' watchers and JobManagers, none of which a pass ever waits for. */
package dev.hivespeedy.operator.probe;
