package dev.hivespeedy.e2e.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.servers.ChildProcesses;
import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalStoreTest extends StoreContract {
  @TempDir(factory = OnDisk.class)
  Path temp;

  /** The other tests' folders may be in memory, but the store is meant for a disk. */
  static final class OnDisk implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext test)
        throws IOException {
      return Files.createTempDirectory(Project.output(), "store-");
    }
  }

  @Override
  Store newStore() {
    return at(temp.resolve(UUID.randomUUID().toString()).resolve("the table"));
  }

  @Test
  void readingWritesNothing() throws IOException {
    assertThat(store.list("")).isEmpty();
    assertThat(store.uploads("")).isEmpty();
    assertThat(temp).isEmptyDirectory();

    Path raw = Files.writeString(temp.resolve("raw"), "x");
    Store source = at(temp);
    drain(source.open(source.list("").findAny().orElseThrow()));

    assertThat(temp.toFile().listFiles()).containsExactly(raw.toFile());
  }

  @Test
  void aTableFolderExistsOnlyWhileItHoldsAFile() {
    Upload upload = store.begin("dt=1/action=a/file");
    List<Part> parts = List.of(store.putPart(upload, 1, buffer("x")));
    assertThat(root().resolve("dt=1")).doesNotExist();

    store.complete(upload, parts);
    store.delete(List.of(upload.key()));

    assertThat(root().resolve("dt=1")).doesNotExist();
    assertThat(uploadsFolder()).isEmptyDirectory();
  }

  @Test
  void theUploadsOfAStoreWithinAStoreAreHiddenToo() {
    Store staging = at(root().resolve("_speedy/staging"));
    staging.putPart(staging.begin("a"), 1, buffer("x"));

    assertThat(store.list("")).isEmpty();
    assertThat(store.folders("_speedy/")).isEmpty();
  }

  @Test
  void pruningNeverFailsAWriterOrAListing() throws Exception {
    race(
        4,
        racer ->
            () -> {
              String key = "a/b/c/" + racer;
              for (int i = 0; i < 200; i++) {
                store.putIfAbsent(key, bytes("x"));
                assertThat(keys("")).contains(key);
                store.delete(List.of(key));
              }
              return racer;
            });

    assertThat(root().resolve("a")).doesNotExist();
  }

  @Test
  void followsLinksButNotInCircles() throws IOException {
    Path elsewhere = Files.createDirectory(temp.resolve("elsewhere"));
    Path file = Files.writeString(elsewhere.resolve("file"), "linked");
    Files.createDirectories(root());
    Files.createSymbolicLink(root().resolve("to-file"), file);
    Files.createSymbolicLink(root().resolve("to-folder"), elsewhere);
    Files.createSymbolicLink(root().resolve("to-nothing"), temp.resolve("nothing"));
    Files.createSymbolicLink(elsewhere.resolve("back"), root());

    assertThat(keys("")).containsExactly("to-file", "to-folder/file");
    assertThat(drain(store.open(store.head("to-file").orElseThrow()))).isEqualTo(bytes("linked"));

    store.delete(List.of("to-folder/file"));
    assertThat(root().resolve("to-folder")).isSymbolicLink();
  }

  @Test
  void aListingPassesOverWhatVanishes() {
    List<String> all = List.of("a/1", "a/2", "b/1", "b/2");
    all.forEach(key -> put(key, "x"));
    Iterator<StoredFile> listing = store.list("").iterator();
    listing.next();

    store.delete(all);

    assertThat(listing.hasNext()).isFalse();
  }

  @Test
  void aPartialNameLeavesItsSiblingsUnvisited() throws IOException {
    put("dt=1/a", "x");
    Path trap = Files.createDirectory(root().resolve("dt=2")).resolve("self");
    Files.createSymbolicLink(trap, trap);

    assertThat(keys("dt=1")).containsExactly("dt=1/a");
    assertThatThrownBy(() -> keys("dt=")).hasMessageContaining("Cannot list " + trap);
  }

  @Test
  void aFileChangedInPlaceIsGoneForItsReader() throws IOException {
    try (InputStream in = store.open(put("a", "0123"))) {
      assertThat(in.read()).isEqualTo('0');

      Files.writeString(root().resolve("a"), "4", StandardOpenOption.APPEND);

      assertThatThrownBy(in::read).isInstanceOf(StoreException.Gone.class);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"../out", "a/../../out", "/out", "a//b", "./a", "_speedy/.uploads/a", ""})
  void aKeyCannotLeaveTheRoot(String key) {
    List<Runnable> calls =
        List.of(
            () -> store.head(key),
            () -> store.list(key + "/"),
            () -> store.begin(key),
            () -> store.delete(List.of(key)));

    for (Runnable call : calls) {
      assertThatThrownBy(call::run).hasMessageContaining("Cannot use '" + key + "' as a key");
    }
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void anUploadIdIsNoPath() {
    put("dt=1/key", "a");

    store.abort(new Upload("a", "../../dt=1"));

    assertThat(keys("")).containsExactly("dt=1/key");
  }

  @Test
  void aFileInAFoldersPlaceIsNamed() {
    put("a", "x");

    assertThatThrownBy(() -> put("a/b", "x"))
        .hasMessageContaining(root().resolve("a") + " is not a folder");
  }

  @Test
  void clearsOutOldLitterButNoOpenUpload() throws IOException {
    Upload upload = store.begin("a");
    Path old = Files.createFile(uploadsFolder().resolve("old.tmp"));
    Path recent = Files.createFile(uploadsFolder().resolve("recent.tmp"));
    Instant beforeThisProcess = ProcessHandle.current().info().startInstant().orElseThrow();
    Files.setLastModifiedTime(old, FileTime.from(beforeThisProcess.minusSeconds(1)));
    Files.setLastModifiedTime(uploadsFolder().resolve(upload.id()), FileTime.fromMillis(0));

    at(root()).put("b", buffer("x"));

    assertThat(old).doesNotExist();
    assertThat(recent).exists();
    assertThat(store.isOpen(upload)).isTrue();
  }

  @Test
  void aWriteOutlastsTheLossOfItsTemporaryFile() throws IOException {
    put("first", "x");
    byte[] content = random(8 << 20);
    for (boolean taken = false; !taken; ) {
      store.delete(List.of("a"));
      var write = CompletableFuture.runAsync(() -> store.putIfAbsent("a", content));
      while (!taken && !write.isDone()) {
        try (var files = Files.list(uploadsFolder())) {
          taken = files.anyMatch(file -> file.toFile().delete()) && store.head("a").isEmpty();
        }
      }
      write.join();
    }

    assertThat(store.get("a")).contains(content);
  }

  @Test
  void anotherProcessFinishesWhatAKilledOneHadSealed() throws IOException {
    Upload upload = store.begin("a");
    List<Part> parts = List.of(store.putPart(upload, 1, buffer("whole")));
    Path folder = uploadsFolder().resolve(upload.id());
    Files.createLink(folder.resolve("open/whole"), folder.resolve("open/1"));
    Files.move(folder.resolve("open"), folder.resolve("sealed"));
    assertThat(store.isOpen(upload)).isTrue();

    at(root()).complete(upload, parts);

    assertThat(text("a")).isEqualTo("whole");
  }

  @Test
  void killedWritersLeaveOnlyWholeFiles() throws IOException {
    List<Process> writers = new ArrayList<>();
    try {
      for (int i = 0; i < 3; i++) {
        writers.add(EndlessWriter.start(root()));
      }
      await().atMost(Duration.ofMinutes(2)).until(() -> store.list("").count() >= 40);
    } finally {
      writers.forEach(ChildProcesses::kill);
    }

    for (String key : keys("")) {
      assertThat(store.get(key)).as(key).contains(EndlessWriter.CONTENT);
    }
    store.uploads("").forEach(store::abort);
    assertThat(store.uploads("")).isEmpty();
  }

  /** Writes the same keys as its peers do, in every way, until it is killed. */
  static final class EndlessWriter {
    static final byte[] CONTENT = random(1 << 20);

    static Process start(Path root) throws IOException {
      return new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-cp",
              System.getProperty("java.class.path"),
              EndlessWriter.class.getName(),
              root.toString())
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start();
    }

    public static void main(String[] arguments) {
      Store store = at(Path.of(arguments[0]));
      for (int i = 0; ; i = (i + 1) % 20) {
        store.put(i + "/put", ByteBuffer.wrap(CONTENT));
        store.putIfAbsent(i + "/if-absent", CONTENT);
        Upload upload = store.begin(i + "/upload");
        store.complete(upload, List.of(store.putPart(upload, 1, ByteBuffer.wrap(CONTENT))));
      }
    }
  }

  private static Store at(Path root) {
    return StoreFactory.open(new Location.Local(root), new Table.S3(null, null, false, null, null));
  }

  private Path root() {
    return ((Location.Local) store.location()).path();
  }

  private Path uploadsFolder() {
    return root().resolve("_speedy/.uploads");
  }
}
