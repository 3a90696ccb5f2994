<?xml version="1.0" encoding="UTF-8"?>
<!-- target/image/: what the pipeline image adds to Flink's, as one layer of libraries and one of ours. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>image</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/dist/bin/speedy</source>
      <outputDirectory>ours/opt/hive-speedy/bin</outputDirectory>
    </file>
    <file>
      <source>src/dist/conf/jvm.options</source>
      <outputDirectory>ours/opt/hive-speedy/conf</outputDirectory>
    </file>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>ours/opt/hive-speedy</outputDirectory>
      <destName>hive-speedy-runtime.jar</destName>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>ours/opt/flink/usrlib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>dev.hivespeedy:*</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <outputDirectory>libraries/opt/flink/usrlib</outputDirectory>
      <excludes>
        <exclude>dev.hivespeedy:*</exclude>
        <!-- Flink brings these, and a job must share its classes. -->
        <exclude>org.apache.flink:*</exclude>
        <exclude>org.apache.logging.log4j:*</exclude>
        <exclude>org.slf4j:*</exclude>
        <exclude>com.esotericsoftware*:*</exclude>
        <exclude>com.twitter:chill-java</exclude>
        <exclude>org.objenesis:*</exclude>
        <exclude>org.javassist:*</exclude>
        <exclude>tools.profiler:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
