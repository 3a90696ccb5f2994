package dev.hivespeedy.e2e.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The folder that one release has left for the tests of all later ones. */
public record Release(Path folder) {
  private static final Path ALL = Project.root().resolve("e2e-tests/releases");

  public static List<Release> all() {
    return children(ALL).stream().filter(Files::isDirectory).map(Release::new).toList();
  }

  /** The one that {@code e2e-tests/write-release} is writing, if this run is that script's. */
  static Optional<Release> beingWritten() {
    return Optional.ofNullable(System.getProperty("speedy.release"))
        .map(Path::of)
        .map(Release::new);
  }

  Path names(String topic) {
    return folder.resolve("names/" + topic + ".txt");
  }

  Path resource(String fileName) {
    return folder.resolve("resources/" + fileName);
  }

  public List<Path> resources() {
    return children(folder.resolve("resources"));
  }

  StoredTable table(String name) {
    return new StoredTable(folder.resolve("tables/" + name));
  }

  List<StoredTable> tables() {
    return children(folder.resolve("tables")).stream().map(StoredTable::new).toList();
  }

  /** Never none, or the tests that go through them would pass by doing nothing. */
  static List<Path> children(Path folder) {
    try (Stream<Path> listing = Files.list(folder)) {
      List<Path> children = listing.filter(path -> !path.toFile().isHidden()).sorted().toList();
      assertThat(children).as("the contents of %s", folder).isNotEmpty();
      return children;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return folder.getFileName().toString();
  }
}
