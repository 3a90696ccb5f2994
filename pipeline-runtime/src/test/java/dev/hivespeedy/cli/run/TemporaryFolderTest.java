package dev.hivespeedy.cli.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryFolderTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1000);

  @TempDir Path tmp;

  @Test
  void onlyTheFoldersOfProcessesThatHaveEndedAreDeleted() throws IOException {
    Path own = folder("speedy-tmp.own0000000");
    Path killed = folder("speedy-tmp.killed0000", "lock", "libsnappyjava.so");
    Path killedAtItsStart = Files.setLastModifiedTime(folder("speedy-tmp.early00000"), LONG_AGO);
    Path starting = folder("speedy-tmp.starting00");
    Path running = folder("speedy-tmp.running000", "libsnappyjava.so");
    Path lockless = Files.setLastModifiedTime(folder("speedy-tmp.lockless00", "rows"), LONG_AGO);
    Path foreign = folder("speedy-demo-123", "lock");
    Path link = Files.createSymbolicLink(tmp.resolve("speedy-tmp.link000000"), foreign);

    try (FolderLock unused = TemporaryFolder.lock(running)) {
      TemporaryFolder.deleteAbandonedBeside(own);
    }

    try (Stream<Path> left = Files.list(tmp)) {
      assertThat(left)
          .doesNotContain(killed, killedAtItsStart)
          .containsExactlyInAnyOrder(own, starting, running, lockless, foreign, link);
    }
    assertThat(running.resolve("libsnappyjava.so")).exists();
    assertThat(foreign.resolve("lock")).exists();
  }

  @Test
  void theErrorOfAFullDiskGetsTheFoldersName() {
    Path alwaysFull = Path.of("/dev/full");
    assumeTrue(Files.exists(alwaysFull));

    assertThatThrownBy(() -> Files.write(alwaysFull, new byte[1]))
        .extracting(Failures::describe)
        .asString()
        .startsWith("Cannot write to the temporary folder " + TemporaryFolder.system().path())
        .contains("No space left on device", "-Djava.io.tmpdir");
    assertThat(Failures.describe(new IOException("Broken pipe"))).doesNotContain("folder");
  }

  @Test
  void aFolderWithTooLittleRoomIsRefused() {
    var folder = new WorkFolder("state folder", tmp, "flink.stateLocation");
    folder.requireRoom(1);

    assertThatThrownBy(() -> folder.requireRoom(1L << 60))
        .hasMessageStartingWith("Cannot write to the state folder " + tmp + " (1 EB must be free)");
  }

  private Path folder(String name, String... files) throws IOException {
    Path folder = Files.createDirectory(tmp.resolve(name));
    for (String file : files) {
      Files.createFile(folder.resolve(file));
    }
    return folder;
  }
}
