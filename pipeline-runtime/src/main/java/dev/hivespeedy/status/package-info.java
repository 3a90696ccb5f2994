/** What the ledger says of a table, for people, the operator and metrics. It decides nothing. */
package dev.hivespeedy.status;
