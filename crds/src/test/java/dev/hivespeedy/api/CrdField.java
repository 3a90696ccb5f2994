package dev.hivespeedy.api;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A field of the generated CRD.
 *
 * @param path such as {@code spec.table.columns[].name}
 */
record CrdField(String path, JSONSchemaProps schema, boolean isRequired) {
  static final String FILE = "hivespeedytables.hivespeedy.dev-v1.yml";
  static final String RESOURCE = "/META-INF/fabric8/" + FILE;
  static final CustomResourceDefinition CRD =
      new KubernetesSerialization()
          .unmarshal(CrdField.class.getResourceAsStream(RESOURCE), CustomResourceDefinition.class);

  /** {@code spec} or {@code status}. */
  static CrdField top(String name) {
    JSONSchemaProps root = CRD.getSpec().getVersions().get(0).getSchema().getOpenAPIV3Schema();
    return new CrdField(name, root.getProperties().get(name), root.getRequired().contains(name));
  }

  boolean isList() {
    return schema.getItems() != null;
  }

  /** What the paths of its children start with. */
  String prefix() {
    return path + (isList() ? "[]." : ".");
  }

  /** Those of an object, or of a list's items. Required ones come first. */
  List<CrdField> children() {
    JSONSchemaProps holder = isList() ? schema.getItems().getSchema() : schema;
    return holder.getProperties().entrySet().stream()
        .map(
            child ->
                new CrdField(
                    prefix() + child.getKey(),
                    child.getValue(),
                    holder.getRequired().contains(child.getKey())))
        .sorted(Comparator.comparing(CrdField::isRequired).reversed().thenComparing(CrdField::path))
        .toList();
  }

  /** This field, and each below it at any depth. */
  Stream<CrdField> tree() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(CrdField::tree));
  }
}
