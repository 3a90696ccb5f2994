package dev.hivespeedy.table;

/** Who writes a table: the resource's namespace ({@code default} if it names none) and name. */
public record PipelineName(String namespace, String name) {
  @Override
  public String toString() {
    return namespace + "/" + name;
  }
}
