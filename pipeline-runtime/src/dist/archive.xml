<?xml version="1.0" encoding="UTF-8"?>
<!-- target/speedy-<version>.tar.gz: target/speedy/, with shell completion and the licence. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}/speedy</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/speedy</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
  <files>
    <file>
      <source>src/dist/bin/speedy</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/completion.sh</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../LICENSE</source>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>../CHANGELOG.md</source>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
