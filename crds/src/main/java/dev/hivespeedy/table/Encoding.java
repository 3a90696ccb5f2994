package dev.hivespeedy.table;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides the bytes of a table file. A build keeps the one that it began with.
 *
 * @param compressionLevel null for the codec's default
 * @param timeZone the zone that timestamps with an offset are moved to
 * @param timestampZone the JVM zone of RCFile readers on Hive before 3.1
 * @param int96Zone a Parquet table stores a timestamp as an INT96: the instant at which this zone's
 *     clocks show it. Null for other formats and in builds of 0.1.0, whose Parquet files hold the
 *     wall-clock time in an INT64
 * @param iceberg null for other formats, and until the Iceberg table has been seen
 */
@RecordBuilder
public record Encoding(
    FileFormat format,
    Serde serde,
    Compression compression,
    @Nullable Integer compressionLevel,
    ZoneId timeZone,
    ZoneId timestampZone,
    @Nullable ZoneId int96Zone,
    List<Column> columns,
    Delimiters delimiters,
    @Nullable IcebergFields iceberg)
    implements EncodingBuilder.With {}
