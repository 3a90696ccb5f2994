package dev.hivespeedy.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateFolderTest {
  @Test
  void aStartGoesOnFromTheRunThatTookOver(@TempDir Path folder) throws IOException {
    Table table = Fixtures.table(folder, "flink: {stateLocation: state}");
    Path replaced = Files.createDirectories(folder.resolve("state/run-1/job"));
    Files.setLastModifiedTime(replaced, FileTime.fromMillis(1000));
    Files.createDirectories(folder.resolve("state/run-2/job"));

    try (StateFolder claimed = StateFolder.claim(table)) {
      assertThat(claimed.path()).endsWith(Path.of("run-2"));
    }
  }

  @Test
  void aStartDeletesTheTemporaryFilesOfEveryKilledRunAndOfNoOther(@TempDir Path folder)
      throws IOException {
    Table table = Fixtures.table(folder, "flink: {stateLocation: state}");
    try (StateFolder running = StateFolder.claim(table)) {
      Path inUse = Files.createFile(running.temporary().resolve("flink.jar"));
      for (String killed : List.of("run-2", "run-3")) {
        Path temporary = Files.createDirectories(folder.resolve("state/" + killed + "/tmp"));
        Files.createFile(temporary.resolve("flink.jar"));
      }

      StateFolder.claim(table).close();

      try (Stream<Path> files = Files.walk(folder)) {
        assertThat(files.filter(file -> file.endsWith("flink.jar"))).containsExactly(inUse);
      }
    }
  }

  @Test
  void aFolderThatCannotBeWrittenIsNamedWithItsSetting(@TempDir Path folder) throws IOException {
    Files.createFile(folder.resolve("state"));

    assertThatThrownBy(
            () -> StateFolder.claim(Fixtures.table(folder, "flink: {stateLocation: state}")))
        .hasMessageStartingWith("Cannot write to the state folder " + folder.resolve("state"))
        .hasMessageEndingWith("choose another folder with flink.stateLocation.");
  }

  @Test
  void temporaryFilesThatMustLieElsewhereArePrivateToo(@TempDir Path folder) throws IOException {
    Path temporary;
    try (var claimed = StateFolder.claim(Fixtures.table(folder, "flink: {stateLocation: 'a,b'}"))) {
      temporary = claimed.temporary();

      assertThat(temporary.startsWith(folder)).isFalse();
      assertThat(Files.getPosixFilePermissions(temporary))
          .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }
    assertThat(temporary).doesNotExist();
  }
}
