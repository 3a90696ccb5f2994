package dev.hivespeedy.table;

import dev.hivespeedy.api.Serde;
import java.io.Serializable;
import java.util.List;

/** What a table keeps for life, of all that a resource may leave to its catalog. */
public record FixedLayout(Serde serde, List<TimeColumn> time, List<DynamicColumn> dynamic)
    implements Serializable {}
