package dev.hivespeedy.ledger;

import java.util.Map;

/**
 * Rejected records, kept in the table's store for as long as their build is part of the table.
 *
 * @param reasons how many records each of the first few reasons rejected
 */
public record RejectFile(String key, long bytes, long records, Map<String, Long> reasons) {}
