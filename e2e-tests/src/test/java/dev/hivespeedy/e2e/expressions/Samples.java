package dev.hivespeedy.e2e.expressions;

import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * The files in {@code src/test/resources/expressions}. Each has sections of one SQL expression a
 * line, under a heading in square brackets. A line that begins with {@code --} is a comment.
 */
final class Samples {
  private Samples() {}

  /** Gives the lines of each section by its heading. */
  static Map<String, List<String>> read(String file) {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    List<String> lines = new ArrayList<>();
    try {
      Path folder = Project.root().resolve("e2e-tests/src/test/resources/expressions");
      for (String line : Files.readAllLines(folder.resolve(file))) {
        if (line.startsWith("[")) {
          lines = sections.computeIfAbsent(StringUtils.strip(line, "[]"), key -> new ArrayList<>());
        } else if (!line.isBlank() && !line.startsWith("--")) {
          lines.add(line);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return sections;
  }

  /** Reads files whose headings list several keys, and gives the lines of each key. */
  static Map<String, List<String>> byKey(String... files) {
    Map<String, List<String>> samples = new LinkedHashMap<>();
    for (String file : files) {
      read(file)
          .forEach(
              (heading, lines) -> {
                for (String key : StringUtils.split(heading)) {
                  samples.computeIfAbsent(key, unused -> new ArrayList<>()).addAll(lines);
                }
              });
    }
    return samples;
  }
}
