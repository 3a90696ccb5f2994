/**
 * Decides the next step of a table's jobs, as pure functions of its spec and the observed state.
 */
package dev.hivespeedy.operator.lifecycle;
