<?xml version="1.0" encoding="UTF-8"?>
<!-- The class path of Trino's file readers, which need Java 21. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.hivespeedy.engines</groupId>
  <artifactId>trino-436</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>io.trino</groupId><artifactId>trino-hive-formats</artifactId><version>436</version>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId><artifactId>trino-orc</artifactId><version>436</version>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId><artifactId>trino-parquet</artifactId><version>436</version>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId><artifactId>trino-spi</artifactId><version>436</version>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId><artifactId>aircompressor</artifactId><version>0.27</version>
    </dependency>
  </dependencies>
</project>
