/** The benchmarks that {@code e2e-tests/benchmark} runs. */
package dev.hivespeedy.e2e.benchmark;
