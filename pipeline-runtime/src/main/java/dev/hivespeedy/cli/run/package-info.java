/** The whole pipeline in one process: both jobs on an embedded Flink, and the watcher. */
package dev.hivespeedy.cli.run;
