package dev.hivespeedy.operator.probe;

import java.net.URI;

/** The http URL of a Service. It may contain {@code {service}} and {@code {namespace}}. */
public record ServiceUrl(String template) {
  /** Throws IllegalArgumentException if the template is not such a URL. */
  public ServiceUrl {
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
