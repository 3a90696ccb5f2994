/** What to do next with a table's jobs, as pure functions of its spec and what was observed. */
package dev.hivespeedy.operator.lifecycle;
