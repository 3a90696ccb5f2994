<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.hivespeedy</groupId>
    <artifactId>hive-speedy</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>hive-speedy-e2e-tests</artifactId>
  <name>Hive Speedy end-to-end tests</name>

  <dependencies>
    <dependency>
      <groupId>dev.hivespeedy</groupId>
      <artifactId>hive-speedy-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.hivespeedy</groupId>
      <artifactId>hive-speedy-operator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>software.amazon.awssdk</groupId>
      <artifactId>kinesis</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>software.amazon.awssdk</groupId><artifactId>netty-nio-client</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- The oldest Flink operator that we support has the strictest CRD. -->
            <id>flink-crd</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.apache.flink</groupId>
                  <artifactId>flink-kubernetes-operator-api</artifactId>
                  <version>1.7.0</version>
                </artifactItem>
              </artifactItems>
              <includes>META-INF/fabric8/flinkdeployments.flink.apache.org-v1.yml</includes>
              <outputDirectory>${project.build.directory}/flink-crd</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <excludedGroups>cluster</excludedGroups>
          <!-- These tests often wait, so a second JVM finds idle time. The short ones sort last. -->
          <forkCount>2</forkCount>
          <runOrder>alphabetical</runOrder>
          <systemPropertyVariables>
            <speedy.fork>$${surefire.forkNumber}</speedy.fork>
            <speedy.root>${project.basedir}/..</speedy.root>
            <speedy.launcher>${project.basedir}/../pipeline-runtime/target/speedy/bin/speedy</speedy.launcher>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Only the tests that need the cluster; cluster/run sets it. -->
      <id>cluster</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <groups>cluster</groups>
              <excludedGroups combine.self="override"/>
              <failIfNoTests>true</failIfNoTests>
              <forkCount>1</forkCount>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
