package dev.hivespeedy.ledger.model;

import java.util.List;

/** Entries that were appended to a build's work log together. */
public record WorkRecord(List<WorkEntry> entries) {}
