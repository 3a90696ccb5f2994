<?xml version="1.0" encoding="UTF-8"?>
<!-- The class path of Spark SQL with Hive support. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.hivespeedy.engines</groupId>
  <artifactId>spark-3.5</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId><artifactId>spark-sql_2.12</artifactId><version>3.5.10</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId><artifactId>spark-hive_2.12</artifactId><version>3.5.10</version>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-spark-runtime-3.5_2.12</artifactId>
      <version>1.10.1</version>
    </dependency>
    <!-- The versions of Spark's own distribution, where Maven would choose older ones. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-core</artifactId><version>2.15.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>2.0.7</version>
    </dependency>
  </dependencies>
</project>
