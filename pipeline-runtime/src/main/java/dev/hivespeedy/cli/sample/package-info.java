/** Takes a sample of raw records, and finds what the pipeline would make of it. */
package dev.hivespeedy.cli.sample;
