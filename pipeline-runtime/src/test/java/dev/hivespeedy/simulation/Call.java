package dev.hivespeedy.simulation;

/** One request to the bucket, or one page or key of it. */
record Call(Kind kind, String key) {
  enum Kind {
    LIST,
    READ,
    PUT,
    DELETE,
    BEGIN,
    PART,
    COMPLETE,
    ABORT
  }

  boolean writes() {
    return kind != Kind.LIST && kind != Kind.READ;
  }

  boolean is(Kind other, String partOfKey) {
    return kind == other && key.contains(partOfKey);
  }

  @Override
  public String toString() {
    return kind + " " + key;
  }
}
