/** The chart and the operator against a real API server, with no kubelet. */
package dev.hivespeedy.e2e.operator;
