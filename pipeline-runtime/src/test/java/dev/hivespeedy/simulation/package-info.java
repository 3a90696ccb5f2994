/**
 * The pipeline's real classes, from the planner to the watcher, on a simulated bucket and clock.
 * One thing happens at a time, and a seed decides which.
 */
package dev.hivespeedy.simulation;
