/** What the two Flink jobs share: the resource's file, settings, serializers and counters. */
package dev.hivespeedy.flink;
