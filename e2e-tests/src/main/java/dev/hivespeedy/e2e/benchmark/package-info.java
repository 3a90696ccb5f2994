/** Benchmarks of the {@code speedy} command, run by {@code e2e-tests/benchmark}. */
package dev.hivespeedy.e2e.benchmark;
