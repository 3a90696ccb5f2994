package dev.hivespeedy.table;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides the bytes of a table file. A build keeps the encoding that it began with.
 *
 * @param compressionLevel null for the codec's default
 * @param timeZone the zone into which timestamps with an offset are converted
 * @param timestampZone the JVM zone of RCFile readers on Hive before 3.1
 * @param int96Zone for Parquet, the zone in which a wall-clock time becomes the instant of an
 *     INT96. It is null for other formats, and for builds of 0.1.0, which store the wall-clock time
 *     in an INT64
 * @param iceberg the field ids and partition columns of an Iceberg table; null for other formats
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
