package dev.hivespeedy.ledger.model;

import java.util.List;

/**
 * The raw files that a committed build covers. This record stays when the build's log is deleted.
 */
public record Receipts(List<LogEntry.Receipt> receipts) {}
