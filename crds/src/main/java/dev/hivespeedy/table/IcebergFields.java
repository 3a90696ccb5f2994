package dev.hivespeedy.table;

import java.util.List;
import java.util.Map;

/**
 * What the files of an Iceberg table hold beside the columns' values.
 *
 * @param keys the partition columns, which such files hold too
 * @param ids of all fields, by paths such as {@code tags.element} and {@code data.key}
 */
public record IcebergFields(List<Column> keys, Map<String, Integer> ids) {}
