package dev.hivespeedy.ledger;

import java.util.List;

/** The raw files that a committed build covers. Outlives the build's log. */
record Receipts(List<LogEntry.Receipt> receipts) {}
