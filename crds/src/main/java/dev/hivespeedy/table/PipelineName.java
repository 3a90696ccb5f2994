package dev.hivespeedy.table;

/**
 * Identifies the pipeline that writes a table by its resource. The namespace is {@code default} if
 * the resource names none.
 */
public record PipelineName(String namespace, String name) {
  @Override
  public String toString() {
    return namespace + "/" + name;
  }
}
