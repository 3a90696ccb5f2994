/** The operator's process: its settings, its start and its port. */
package dev.hivespeedy.operator;
