<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that knows ours only by a release's Maven repository. scripts/check-release builds a copy of it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>dependent</artifactId>
  <version>0</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <repositories>
    <repository>
      <id>hive-speedy</id>
      <url>${project.baseUri}hive-speedy-maven-${speedy.version}</url>
      <releases>
        <checksumPolicy>fail</checksumPolicy>
      </releases>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>dev.hivespeedy</groupId>
      <artifactId>hive-speedy-crds</artifactId>
      <version>${speedy.version}</version>
    </dependency>
    <dependency>
      <!-- Only to show that the sources are there. -->
      <groupId>dev.hivespeedy</groupId>
      <artifactId>hive-speedy-crds</artifactId>
      <version>${speedy.version}</version>
      <classifier>sources</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>example.Dependent</mainClass>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
