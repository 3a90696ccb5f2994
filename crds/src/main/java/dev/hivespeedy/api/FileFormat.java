package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The format of table files. */
public enum FileFormat implements Labelled {
  @JsonProperty("RCFile")
  RCFILE,
  @JsonProperty("ORC")
  ORC,
  @JsonProperty("Parquet")
  PARQUET,
  /** Parquet files, which readers find by an Iceberg table's snapshots. */
  @JsonProperty("Iceberg")
  ICEBERG
}
