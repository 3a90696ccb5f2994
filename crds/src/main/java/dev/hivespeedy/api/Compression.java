package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The codec of table files. */
public enum Compression implements Labelled {
  @JsonProperty("None")
  NONE,
  @JsonProperty("Gzip")
  GZIP,
  @JsonProperty("Deflate")
  DEFLATE,
  @JsonProperty("Snappy")
  SNAPPY,
  @JsonProperty("Lz4")
  LZ4,
  @JsonProperty("Zstd")
  ZSTD;

  public boolean hasLevels() {
    return this == GZIP || this == DEFLATE || this == ZSTD;
  }
}
