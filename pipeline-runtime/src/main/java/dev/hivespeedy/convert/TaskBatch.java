package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.Build;
import java.util.List;

/**
 * Tasks that one worker runs in parallel: one large task, or many that mostly wait for the store.
 */
record TaskBatch(int worker, Build build, List<Task> tasks) {}
