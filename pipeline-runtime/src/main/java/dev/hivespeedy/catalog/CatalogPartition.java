package dev.hivespeedy.catalog;

import java.util.List;
import java.util.Map;

/**
 * A partition as its catalog has it.
 *
 * @param values of all keys, unescaped
 */
public record CatalogPartition(
    List<String> values, StorageInfo files, Map<String, String> properties) {}
