package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Builds a jar of the example UDFs, as a user would. */
final class UdfJar {
  private UdfJar() {}

  static Path build(Path folder, Path... moreSources) {
    Path examples = Project.root().resolve("examples/udf");
    Path classes = folder.resolve("classes");
    List<Object> javac = new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", classes));
    javac.addAll(List.of(examples.resolve("EmailDomain.java"), examples.resolve("WordCount.java")));
    javac.addAll(List.of(moreSources));
    run("javac", javac);
    Path jar = folder.resolve("udfs.jar");
    run("jar", List.of("cf", jar, "-C", classes, "."));
    return jar;
  }

  private static void run(String tool, List<Object> arguments) {
    String[] texts = arguments.stream().map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, texts))
        .isZero();
  }
}
