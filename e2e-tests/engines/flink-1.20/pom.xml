<?xml version="1.0" encoding="UTF-8"?>
<!-- The class path of Flink's stock FileSink with Hive's SerDes and RCFile writer. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.hivespeedy.engines</groupId>
  <artifactId>flink-1.20</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-clients</artifactId><version>1.20.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-connector-files</artifactId><version>1.20.1</version>
    </dependency>
    <!-- It holds Hadoop 3.3.4, all but MapReduce. -->
    <dependency>
      <groupId>org.apache.flink</groupId><artifactId>flink-s3-fs-hadoop</artifactId><version>1.20.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-mapreduce-client-core</artifactId><version>3.3.4</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId><artifactId>hive-exec</artifactId><version>4.1.0</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.logging.log4j</groupId><artifactId>log4j-slf4j-impl</artifactId><version>2.24.3</version>
    </dependency>
  </dependencies>
</project>
