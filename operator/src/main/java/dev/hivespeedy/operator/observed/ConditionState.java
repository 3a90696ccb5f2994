package dev.hivespeedy.operator.observed;

/** The state of a condition: a reason for scripts, and a message with the cause and the remedy. */
public record ConditionState(Reason reason, String message) {}
