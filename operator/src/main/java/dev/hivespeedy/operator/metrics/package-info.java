/** The operator's Prometheus metrics, about itself and about each table. */
package dev.hivespeedy.operator.metrics;
