package dev.hivespeedy.ledger.model;

import java.util.List;

/** The raw files that a committed build covers. Outlives the build's log. */
public record Receipts(List<LogEntry.Receipt> receipts) {}
