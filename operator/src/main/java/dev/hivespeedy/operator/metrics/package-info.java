/** What the operator tells Prometheus of itself and of each table. */
package dev.hivespeedy.operator.metrics;
