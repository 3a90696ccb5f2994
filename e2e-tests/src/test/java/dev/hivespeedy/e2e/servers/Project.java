package dev.hivespeedy.e2e.servers;

import java.nio.file.Path;

/** Places in the checkout under test. */
public final class Project {
  private Project() {}

  /** An IDE runs tests in the module's folder, without Maven's properties. */
  public static Path root() {
    return Path.of(System.getProperty("speedy.root", "..")).toAbsolutePath().normalize();
  }

  /** Where Maven lays the command out. Each build empties it. */
  public static Path distribution() {
    return root().resolve("pipeline-runtime/target/speedy");
  }

  /** Where the end-to-end tests leave what they write. */
  public static Path output() {
    return root().resolve("e2e-tests/target");
  }
}
