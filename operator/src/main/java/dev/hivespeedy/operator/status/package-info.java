/** Computes a table's status and events, as pure functions of the observed state. */
package dev.hivespeedy.operator.status;
