package dev.hivespeedy.table;

import java.util.List;

/** A partition column whose value comes from the record, by the keys in {@code from}. */
public record DynamicColumn(String name, List<String> from) {}
