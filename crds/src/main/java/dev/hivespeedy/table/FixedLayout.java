package dev.hivespeedy.table;

import dev.hivespeedy.api.Serde;
import java.io.Serializable;
import java.util.List;

/**
 * The SerDe and partition columns of a table. A resource may leave them to its catalog, and they
 * never change after the pipeline's first run.
 */
public record FixedLayout(Serde serde, List<TimeColumn> time, List<DynamicColumn> dynamic)
    implements Serializable {}
