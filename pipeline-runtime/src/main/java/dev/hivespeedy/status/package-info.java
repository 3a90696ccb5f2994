/**
 * Describes a table's periods from its ledger, for people, the operator and metrics. It decides
 * nothing.
 */
package dev.hivespeedy.status;
