package dev.hivespeedy.catalog.iceberg;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;

/**
 * One period's change to an Iceberg table.
 *
 * @param replaces all rows that the period has, and does not add to them
 * @param set properties of the table, which change together with it, as do {@code unset}
 */
public record NewSnapshot(
    PeriodKeys period,
    boolean replaces,
    List<DataFile> files,
    Map<String, String> summary,
    Map<String, String> set,
    Set<String> unset) {}
