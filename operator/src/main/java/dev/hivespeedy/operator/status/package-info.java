/** A table's status, as pure functions of what was observed. */
package dev.hivespeedy.operator.status;
