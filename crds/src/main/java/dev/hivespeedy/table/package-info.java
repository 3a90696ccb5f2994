/**
 * A table as the pipeline and the operator see it: checked, typed, with every default filled in.
 */
package dev.hivespeedy.table;
