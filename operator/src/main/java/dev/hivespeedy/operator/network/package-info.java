/** Builds a table's NetworkPolicy, and the condition that reports on it. */
package dev.hivespeedy.operator.network;
