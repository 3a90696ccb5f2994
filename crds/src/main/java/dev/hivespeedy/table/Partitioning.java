package dev.hivespeedy.table;

import java.util.List;

/** How rows are divided into folders: first by period, then by the dynamic columns. */
public record Partitioning(
    Calendar calendar, List<TimeColumn> time, List<DynamicColumn> dynamic, int maxPartitions) {}
