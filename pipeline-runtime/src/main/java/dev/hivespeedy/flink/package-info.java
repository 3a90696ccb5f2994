/**
 * What the two Flink jobs share: the table's resource file, Flink's settings, the polling loop that
 * starts each job, serializers and counters.
 */
package dev.hivespeedy.flink;
