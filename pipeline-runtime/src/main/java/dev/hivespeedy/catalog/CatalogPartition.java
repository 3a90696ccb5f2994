package dev.hivespeedy.catalog;

import java.util.List;
import java.util.Map;

/**
 * A partition as its catalog describes it.
 *
 * @param values the unescaped value of each partition key
 */
public record CatalogPartition(
    List<String> values, StorageInfo files, Map<String, String> properties) {}
