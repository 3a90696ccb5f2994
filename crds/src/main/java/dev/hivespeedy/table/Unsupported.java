package dev.hivespeedy.table;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Grain;
import dev.hivespeedy.api.TableSpec;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** All that the resource can say but the pipeline does not do yet. */
final class Unsupported {
  private Unsupported() {}

  static void refuse(TableSpec table, ZoneId timestampZone, Problems problems) {
    if (table.format() != FileFormat.RCFILE) {
      refuse(problems, "format", table.format().label(), "use RCFile");
    }
    if (table.compression() == Compression.LZ4 || table.compression() == Compression.ZSTD) {
      refuse(
          problems,
          "compression",
          table.compression().label(),
          "use Snappy, Gzip, Deflate or None");
    }
    if (!timestampZone.normalized().equals(ZoneOffset.UTC)) {
      refuse(problems, "timestampZone", "a zone other than UTC", "remove the field");
    }
    if (table.partitioning().period() != Grain.DAY) {
      refuse(problems, "partitioning.period", table.partitioning().period().label(), "use Day");
    }
    if (table.partitioning().eventTime() != null) {
      refuse(
          problems,
          "partitioning.eventTime",
          "taking the period from the record",
          "remove the field");
    }
    if (table.catalog() != null) {
      refuse(
          problems,
          "catalog",
          "a catalog",
          "remove the field and add partitions to the catalog yourself");
    }
  }

  private static void refuse(Problems problems, String field, String what, String remedy) {
    problems.add("spec.table." + field, what + " is not supported yet; " + remedy);
  }
}
