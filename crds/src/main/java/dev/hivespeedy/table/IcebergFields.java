package dev.hivespeedy.table;

import java.util.List;
import java.util.Map;

/**
 * What the data files of an Iceberg table need beside the data columns.
 *
 * @param keys the partition columns, whose values Iceberg also stores in each file
 * @param ids the id of every field, by a path such as {@code tags.element} or {@code data.key}
 */
public record IcebergFields(List<Column> keys, Map<String, Integer> ids) {}
