/** Runs a pass over a table: observe, decide, act, report. Only it calls the API server. */
package dev.hivespeedy.operator.reconcile;
