package dev.hivespeedy.e2e.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.hivespeedy.e2e.servers.Programs;
import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.e2e.servers.Published;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules by themselves. {@link MonitoringTest} runs them on real metrics. */
class AlertRulesTest {
  private static final Path CASES =
      Project.root().resolve("e2e-tests/src/test/resources/alerts-test.yaml");
  private static final YAMLMapper YAML = new YAMLMapper();

  @Test
  void promtoolPassesEveryCase() throws IOException {
    Process promtool =
        new ProcessBuilder(
                Programs.require("promtool").toString(), "test", "rules", CASES.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(promtool.getInputStream().readAllBytes(), UTF_8);

    assertThat(promtool.onExit().join().exitValue()).as(output).isZero();
  }

  @Test
  void everyAlertHasACaseInWhichItFiresAndIsSilent() throws IOException {
    List<JsonNode> cases = YAML.readTree(CASES.toFile()).path("tests").valueStream().toList();

    for (JsonNode alert : alerts()) {
      String firing =
          "alertname=%s, severity=%s".formatted(alert.get("alert"), alert.at("/labels/severity"));
      List<JsonNode> expected =
          cases.stream()
              .filter(each -> each.get("name").equals(alert.get("alert")))
              .flatMap(each -> each.findValues("exp_samples").stream())
              .toList();
      assertThat(expected)
          .as(firing)
          .anyMatch(JsonNode::isEmpty)
          .anyMatch(samples -> samples.findValuesAsText("labels").toString().contains(firing));
    }
  }

  @Test
  void everyAlertLinksToItsRunbook() throws IOException {
    for (JsonNode alert : alerts()) {
      String name = alert.get("alert").asText();
      String[] link = alert.at("/annotations/runbook_url").asText().split("#");

      assertThat(link[1]).isEqualToIgnoringCase(name);
      assertThat(Project.root().resolve(link[0])).content().contains("\n## " + name + "\n");
    }
  }

  private static List<JsonNode> alerts() throws IOException {
    List<JsonNode> alerts = YAML.readTree(Published.RULES.toFile()).findParents("alert");
    assertThat(alerts).isNotEmpty();
    return alerts;
  }
}
