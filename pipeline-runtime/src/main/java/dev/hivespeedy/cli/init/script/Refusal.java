package dev.hivespeedy.cli.init.script;

/**
 * A place in a script that cannot be carried over into a resource.
 *
 * @param line counts from 1
 * @param reason the cause and, if there is one, the remedy
 */
public record Refusal(int line, String reason) {}
