/**
 * The convert job, which turns staged files into chunks and joins chunks into prepared files.
 * {@code Dispatcher} hands out the tasks that {@code TaskPlan} finds, and a {@code Worker} runs
 * them. The job has no Flink state: the ledger shows what is left to do, and any task may be
 * repeated.
 */
package dev.hivespeedy.convert;
