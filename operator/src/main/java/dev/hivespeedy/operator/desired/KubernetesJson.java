package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** Converts between Kubernetes objects and JSON trees, in the same way as the client. */
final class KubernetesJson {
  private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

  private KubernetesJson() {}

  static ObjectNode tree(Object value) {
    return as(value, ObjectNode.class);
  }

  static <T> T as(Object value, Class<T> type) {
    return SERIALIZATION.convertValue(value, type);
  }

  static String yaml(Object value) {
    return SERIALIZATION.asYaml(value);
  }
}
