package dev.hivespeedy.operator.observed;

/** How something stands: a word for scripts, and the cause and remedy for a person. */
public record ConditionState(Reason reason, String message) {}
