package dev.hivespeedy.ledger.model;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Upload;
import java.util.List;

/** A file of the table, and the upload that makes it visible when it is completed. */
public record TableFile(
    Partition partition,
    Upload upload,
    List<Part> parts,
    long bytes,
    long rows,
    Checksum checksum) {

  public String key() {
    return upload.key();
  }
}
