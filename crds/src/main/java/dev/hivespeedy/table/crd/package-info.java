/** Adds to the generated CRD what annotations cannot say: printer columns and CEL rules. */
package dev.hivespeedy.table.crd;
