/**
 * Finds the records of rejects. Nothing below a table holds them, so they come from the raw files,
 * or from the copies in {@code badData.keepRecordsIn}.
 */
@NullMarked
package dev.hivespeedy.pipeline.rejects;

import org.jspecify.annotations.NullMarked;
