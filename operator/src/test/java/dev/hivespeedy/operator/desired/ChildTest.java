package dev.hivespeedy.operator.desired;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChildTest {
  private final Child ingest = Cases.children(Cases.pipeline("defaults")).get(3);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          metadata: {finalizers: [flink], labels: {team: data}} | true
          spec: {jobManager: {podTemplate: {kind: Pod}}}        | true
          spec: {taskManager: {resource: {cpu: 1}}}             | true
          spec: {taskManager: {resource: {cpu: 1.5}}}           | false
          spec: {job: {state: suspended}}                       | false
          spec: {job: {args: []}}                               | false
          """)
  void onlyOurFieldsCountAsDrift(String edit, boolean met) {
    var live = TemplateMerge.merge(KubernetesJson.tree(ingest.manifest()), Cases.tree(edit));

    assertThat(ingest.matches(KubernetesJson.as(live, GenericKubernetesResource.class)))
        .isEqualTo(met);
  }

  @Test
  void aFieldThatIsNoLongerWantedIsNoticed() {
    Child earlier =
        Cases.children(Cases.edited("defaults", "flink: {configuration: {a: b}}")).get(3);

    assertThat(ingest.matches(earlier.manifest())).isFalse();
  }
}
