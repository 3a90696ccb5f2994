/** {@code speedy preflight}: checks what a pipeline will need, before it runs. */
package dev.hivespeedy.cli.preflight;
