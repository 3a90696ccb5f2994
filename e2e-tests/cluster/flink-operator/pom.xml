<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds nothing: it names the jars that make up the Flink Kubernetes Operator's class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.hivespeedy</groupId>
  <artifactId>flink-operator-jars</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-kubernetes-operator</artifactId>
      <version>1.7.0</version>
    </dependency>
    <dependency>
      <!-- The operator needs it, but declares it as provided. -->
      <groupId>org.apache.flink</groupId>
      <artifactId>flink-kubernetes-standalone</artifactId>
      <version>1.7.0</version>
    </dependency>
  </dependencies>
</project>
