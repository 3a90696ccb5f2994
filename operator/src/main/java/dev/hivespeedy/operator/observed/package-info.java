/** What is known of a table's jobs and watcher, and what it says of their health. No I/O. */
package dev.hivespeedy.operator.observed;
