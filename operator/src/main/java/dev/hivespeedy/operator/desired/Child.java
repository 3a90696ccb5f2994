package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One object that a table should own: exactly the fields that the operator means to manage. */
public final class Child {
  /** A hash of the rest. Without it, a field that we no longer want would go unnoticed. */
  private static final String APPLIED = "hivespeedy.dev/applied";

  private final ChildKind kind;
  private final ObjectNode manifest;

  private Child(ChildKind kind, ObjectNode manifest) {
    this.kind = kind;
    this.manifest = manifest;
  }

  /** {@code content} holds the fields beside {@code metadata}. */
  public static Child of(
      HasMetadata table, ChildKind kind, String name, Map<String, Object> content) {
    var object = new GenericKubernetesResource();
    object.setApiVersion(kind.apiVersion());
    object.setKind(kind.kind());
    object.setMetadata(
        new ObjectMetaBuilder()
            .withName(name)
            .withNamespace(table.getMetadata().getNamespace())
            .withLabels(Names.of(table).labels())
            .withOwnerReferences(ownedBy(table))
            .build());
    object.setAdditionalProperties(content);
    ObjectNode manifest = KubernetesJson.tree(object);
    return new Child(kind, manifest).annotated(Map.of(APPLIED, Digest.of(manifest)));
  }

  Child annotated(Map<String, String> annotations) {
    ObjectNode copy = manifest.deepCopy();
    annotations.forEach(copy.withObject("/metadata/annotations")::put);
    return new Child(kind, copy);
  }

  /** For a child that was copied from {@code live}, and so lacks nothing that it has. */
  Child withHashOf(HasMetadata live) {
    return annotated(
        Map.of(APPLIED, live.getMetadata().getAnnotations().getOrDefault(APPLIED, "")));
  }

  private static OwnerReference ownedBy(HasMetadata table) {
    return new OwnerReferenceBuilder()
        .withApiVersion(table.getApiVersion())
        .withKind(table.getKind())
        .withName(table.getMetadata().getName())
        .withUid(table.getMetadata().getUid())
        .withController(true)
        .build();
  }

  public ChildKind kind() {
    return kind;
  }

  public String name() {
    return manifest.at("/metadata/name").asText();
  }

  /** A fresh copy, to be applied. */
  public GenericKubernetesResource manifest() {
    return KubernetesJson.as(manifest, GenericKubernetesResource.class);
  }

  /** Whether applying would change nothing. Of others' fields, only Flink options count. */
  public boolean isMetBy(GenericKubernetesResource live) {
    return contains(KubernetesJson.tree(live), manifest) && strayOptions(live).isEmpty();
  }

  /**
   * The Flink options that someone has added by hand, which applying leaves alone. Those that a
   * webhook adds to our own writes are not among them: removing them would never end.
   */
  public List<String> strayOptions(GenericKubernetesResource live) {
    JsonNode ours = manifest.at("/spec/flinkConfiguration");
    return live.getMetadata().getManagedFields().stream()
        .filter(entry -> !Names.MANAGER.equals(entry.getManager()))
        .flatMap(
            entry ->
                KubernetesJson.tree(entry)
                    .at("/fieldsV1/f:spec/f:flinkConfiguration")
                    .propertyStream())
        .map(Map.Entry::getKey)
        .filter(field -> field.startsWith("f:"))
        .map(field -> field.substring("f:".length()))
        .filter(option -> !ours.has(option))
        .toList();
  }

  private static boolean contains(JsonNode live, JsonNode wanted) {
    if (wanted.isObject()) {
      return wanted.propertyStream().allMatch(f -> contains(live.path(f.getKey()), f.getValue()));
    }
    if (wanted.isArray()) {
      return live.size() == wanted.size()
          && IntStream.range(0, wanted.size()).allMatch(i -> contains(live.path(i), wanted.get(i)));
    }
    if (wanted.isNumber() && live.isNumber()) {
      // The API server returns 1.0 as 1.
      return wanted.decimalValue().compareTo(live.decimalValue()) == 0;
    }
    return wanted.isNull() || wanted.equals(live);
  }

  @Override
  public String toString() {
    return kind.kind() + " " + name();
  }
}
