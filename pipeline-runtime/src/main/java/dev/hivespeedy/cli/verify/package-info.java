/** Checks a committed period from the outside, trusting neither job. */
package dev.hivespeedy.cli.verify;
