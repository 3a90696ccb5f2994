/** Decides the next step of a table's jobs, as pure functions of spec and observed state. */
package dev.hivespeedy.operator.lifecycle;
