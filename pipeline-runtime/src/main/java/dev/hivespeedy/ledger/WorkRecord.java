package dev.hivespeedy.ledger;

import java.util.List;

/** Entries that were appended to a build's work log together. */
record WorkRecord(List<WorkEntry> entries) {}
