/** A pass over a table: observe, decide, act, report. All that talks to the API server is here. */
package dev.hivespeedy.operator.reconcile;
