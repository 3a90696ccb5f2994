<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hivespeedy</groupId>
    <artifactId>hive-speedy</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>hive-speedy-sql</artifactId>
  <name>Hive Speedy expressions</name>
  <description>Parses, checks and evaluates the SQL expressions of a HiveSpeedyTable.</description>

  <dependencies>
    <dependency>
      <groupId>dev.hivespeedy</groupId>
      <artifactId>hive-speedy-crds</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-codec</groupId>
      <artifactId>commons-codec</artifactId>
    </dependency>
  </dependencies>
</project>
