package dev.hivespeedy.operator.desired;

/** A table's two Flink jobs. */
enum Job {
  INGEST("ingest", "dev.hivespeedy.ingest.IngestJob"),
  CONVERT("convert", "dev.hivespeedy.convert.ConvertJob");

  private final String word;
  private final String entryClass;

  Job(String word, String entryClass) {
    this.word = word;
    this.entryClass = entryClass;
  }

  /** What stands for the job in names, labels and folders. */
  String word() {
    return word;
  }

  String entryClass() {
    return entryClass;
  }
}
