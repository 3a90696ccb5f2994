package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.WorkEntry;
import java.util.List;

/** What a batch adds to its build's work log. */
record TaskResults(BuildId build, List<WorkEntry> entries) {}
