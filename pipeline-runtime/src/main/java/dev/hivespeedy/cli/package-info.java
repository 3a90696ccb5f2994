/**
 * The {@code speedy} command. Results go to standard output; progress and logs to standard error.
 */
package dev.hivespeedy.cli;
