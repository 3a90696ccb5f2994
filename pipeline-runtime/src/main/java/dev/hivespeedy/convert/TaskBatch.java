package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.Build;
import java.util.List;

/**
 * Tasks that one worker does side by side: one large one, or many that mostly wait for the store.
 */
record TaskBatch(int worker, Build build, List<Task> tasks) {}
