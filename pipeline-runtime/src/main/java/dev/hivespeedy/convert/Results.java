package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.WorkEntry;
import java.util.List;

/** What a batch adds to its build's work log. */
record Results(BuildId build, List<WorkEntry> entries) {}
