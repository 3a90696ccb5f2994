/** Divides the process's heap among the steps of the two jobs. Start at {@code MemoryBudget}. */
package dev.hivespeedy.memory;
