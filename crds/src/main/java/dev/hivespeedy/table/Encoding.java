package dev.hivespeedy.table;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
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
    @Nullable IcebergFields iceberg) {

  public Encoding withFormat(FileFormat otherFormat, Serde otherSerde) {
    return new Encoding(
        otherFormat,
        otherSerde,
        compression,
        compressionLevel,
        timeZone,
        timestampZone,
        int96Zone,
        columns,
        delimiters,
        iceberg);
  }

  public Encoding withCells(List<Column> otherColumns, Delimiters otherDelimiters) {
    return new Encoding(
        format,
        serde,
        compression,
        compressionLevel,
        timeZone,
        timestampZone,
        int96Zone,
        otherColumns,
        otherDelimiters,
        iceberg);
  }
}
