package dev.hivespeedy.operator.probe;

import java.net.URI;

/**
 * Where a Service is reached: an http URL that may hold {@code {service}} and {@code {namespace}}.
 */
public record Address(String template) {
  /** Throws IllegalArgumentException for any other text. */
  public Address {
    URI sample = fill(template, "namespace", "service");
    if (!"http".equals(sample.getScheme()) || sample.getHost() == null) {
      throw new IllegalArgumentException(template);
    }
  }

  public URI of(String namespace, String service) {
    return fill(template, namespace, service);
  }

  private static URI fill(String template, String namespace, String service) {
    return URI.create(template.replace("{namespace}", namespace).replace("{service}", service));
  }
}
