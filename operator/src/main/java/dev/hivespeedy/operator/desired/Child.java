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

/** The desired state of one object that a table owns. It has only the fields that we manage. */
public final class Child {
  /**
   * The annotation with a hash of the manifest. It reveals that a field was removed from the
   * manifest, which comparing the remaining fields would not.
   */
  private static final String APPLIED = "hivespeedy.dev/applied";

  private final ChildKind kind;
  private final ObjectNode manifest;

  private Child(ChildKind kind, ObjectNode manifest) {
    this.kind = kind;
    this.manifest = manifest;
  }

  /** Creates a child. {@code content} has its top-level fields other than {@code metadata}. */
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

  /** Keeps the hash of {@code live}. This is for a copy of {@code live}, which removes no field. */
  Child withHashOf(HasMetadata live) {
    return annotated(
        Map.of(APPLIED, live.getMetadata().getAnnotations().getOrDefault(APPLIED, "")));
  }

  static OwnerReference ownedBy(HasMetadata table) {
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

  /** Returns a fresh copy of the manifest. */
  public GenericKubernetesResource manifest() {
    return KubernetesJson.as(manifest, GenericKubernetesResource.class);
  }

  /** Tells whether applying would change nothing. Of others' fields, it checks Flink options. */
  public boolean matches(GenericKubernetesResource live) {
    return contains(KubernetesJson.tree(live), manifest) && strayOptions(live).isEmpty();
  }

  /**
   * Lists the Flink options that someone added by hand, which server-side apply does not remove.
   * Options that a webhook adds to our own writes are left out, because it would add them again
   * after each removal.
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
