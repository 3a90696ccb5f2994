/**
 * Compares the raw files in a folder with those that were read, for the planner and for {@code
 * speedy verify}.
 */
package dev.hivespeedy.pipeline.raw;
