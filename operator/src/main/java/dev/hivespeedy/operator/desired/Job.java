package dev.hivespeedy.operator.desired;

/** A table's two Flink jobs, in the order in which they are upgraded. */
public enum Job {
  CONVERT("convert", "dev.hivespeedy.convert.ConvertJob"),
  INGEST("ingest", "dev.hivespeedy.ingest.IngestJob");

  private final String word;
  private final String entryClass;

  Job(String word, String entryClass) {
    this.word = word;
    this.entryClass = entryClass;
  }

  /** Returns the job's name in object names, labels and folders. */
  public String word() {
    return word;
  }

  String entryClass() {
    return entryClass;
  }

  Job other() {
    return this == CONVERT ? INGEST : CONVERT;
  }
}
