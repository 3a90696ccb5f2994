package dev.hivespeedy.e2e.promises;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A table as a release left it: one period committed, and the next half built. */
record StoredTable(Path folder) {
  Path resource() {
    return folder.resolve("table.yaml");
  }

  /** Every object: raw files, the ledger, staged files, chunks, rejects and table files. */
  Path bucket() {
    return folder.resolve("bucket");
  }

  Path savepoint(Flink.Job job) {
    return folder.resolve("savepoints/" + job.label());
  }

  /** Puts the objects back in their bucket. The uploads that were open then are gone. */
  TableOnMinio restore(Path workFolder) throws IOException {
    var table = new TableOnMinio(Files.readString(resource()), workFolder);
    table.bucket().upload(bucket());
    return table;
  }

  @Override
  public String toString() {
    return folder.subpath(folder.getNameCount() - 3, folder.getNameCount()).toString();
  }
}
