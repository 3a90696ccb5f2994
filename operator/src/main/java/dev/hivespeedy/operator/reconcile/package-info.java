/**
 * Runs a pass over a table: observe, decide, act, report. All API server requests are made here.
 */
package dev.hivespeedy.operator.reconcile;
