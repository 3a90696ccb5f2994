package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.Build;
import java.util.List;

/**
 * Tasks that one worker does side by side: one large one, or many that mostly wait for the store.
 */
record Batch(int worker, Build build, List<Task> tasks) {}
