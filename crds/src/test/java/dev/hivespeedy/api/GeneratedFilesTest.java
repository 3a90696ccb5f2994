package dev.hivespeedy.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The committed files that follow from the resource's types. */
class GeneratedFilesTest {
  private static final String REGENERATE = "speedy.regenerate";

  @Test
  void theChartHasTheCrd() throws IOException {
    try (InputStream crd = CrdField.class.getResourceAsStream(CrdField.RESOURCE)) {
      holds("helm/hive-speedy/crds/" + CrdField.FILE, new String(crd.readAllBytes(), UTF_8));
    }
  }

  @Test
  void theManualHasTheReference() throws IOException {
    holds("docs/resource.md", Reference.page());
  }

  @Test
  void theReferenceHasARowForEveryField() {
    long fields = CrdField.top("spec").tree().count() + CrdField.top("status").tree().count() - 2;

    assertThat(Reference.page().lines().filter(line -> line.matches("\\| \\[?`.*")))
        .hasSize((int) fields)
        .contains(
            "| `wait` | duration | 15m | How long a period waits for raw files after its end, before it is committed. |");
  }

  private static void holds(String name, String content) throws IOException {
    Path file = Path.of("..", name);
    if (Boolean.getBoolean(REGENERATE)) {
      Files.writeString(file, content);
    }
    assertThat(file)
        .as("%s is stale. Run: mvn test -pl crds -D%s", name, REGENERATE)
        .usingCharset(UTF_8)
        .hasContent(content);
  }
}
