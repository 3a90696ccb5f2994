package dev.hivespeedy.catalog.iceberg;

import java.util.List;

/**
 * A data file that the current snapshot of an Iceberg table has.
 *
 * @param key in the table's store, or else its whole path; so too {@code deletes}
 * @param rewritten a snapshot that changes no row added it, or one that has expired since
 * @param deletes the files that take rows out of it
 */
public record ListedFile(String key, long rows, boolean rewritten, List<String> deletes) {}
