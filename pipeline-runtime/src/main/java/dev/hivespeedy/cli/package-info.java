/** The {@code speedy} command. Results go to standard output, and logs to standard error. */
package dev.hivespeedy.cli;
