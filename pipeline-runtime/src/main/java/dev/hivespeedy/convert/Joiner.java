package dev.hivespeedy.convert;

import dev.hivespeedy.convert.PartPlan.Range;
import dev.hivespeedy.format.TableFormat;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.Chunk;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.TableFile;
import dev.hivespeedy.ledger.WorkEntry;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.Upload;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Joins a header and chunks into an upload at the file's final key, and leaves it open. */
record Joiner(Storage storage, BuildId build, TableFormat format, String periodFolder) {

  WorkEntry join(Task.Join task) {
    String key =
        Places.newTableFile(
            periodFolder, task.partition(), build, storage.nonce(), format.extension());
    Upload upload = storage.table().begin(key);
    boolean prepared = false;
    try {
      TableFile file = prepare(task, upload);
      prepared = true;
      return new WorkEntry.Prepared(file, task.chunks().stream().map(Chunk::key).toList());
    } catch (IOException | StoreException.Gone e) {
      return new WorkEntry.Doubt("the chunks of " + key + " are unusable: " + e.getMessage());
    } finally {
      if (!prepared) {
        storage.table().abort(upload);
      }
    }
  }

  private TableFile prepare(Task.Join task, Upload upload) throws IOException {
    byte[] header = format.header();
    List<Part> parts = new ArrayList<>();
    for (PartPlan plan : PartPlan.of(header.length, task.chunks(), Store.MIN_PART_BYTES)) {
      int number = parts.size() + 1;
      if (plan instanceof PartPlan.Copied copied) {
        parts.add(copy(upload, number, copied.range()));
      } else if (plan instanceof PartPlan.Relayed relayed) {
        ByteBuffer bytes = fetch(number == 1 ? header : new byte[0], relayed.ranges());
        parts.add(storage.table().putPart(upload, number, bytes));
      }
    }
    long bytes = header.length;
    long rows = 0;
    Checksum checksum = Checksum.of(ByteBuffer.wrap(header));
    for (Chunk chunk : task.chunks()) {
      bytes += chunk.bytes();
      rows += chunk.rows();
      checksum = checksum.then(chunk.checksum(), chunk.bytes());
    }
    return new TableFile(task.partition(), upload, parts, bytes, rows, checksum);
  }

  private Part copy(Upload upload, int number, Range range) {
    return storage
        .table()
        .copyPart(
            upload, number, storage.staging(), range.chunk().key(), range.offset(), range.length());
  }

  private ByteBuffer fetch(byte[] lead, List<Range> ranges) throws IOException {
    long length = lead.length + ranges.stream().mapToLong(Range::length).sum();
    ByteBuffer part = ByteBuffer.allocate(Math.toIntExact(length)).put(lead);
    for (Range range : ranges) {
      Chunk chunk = range.chunk();
      int start = part.position();
      try (InputStream in = storage.staging().open(chunk.key(), range.offset(), range.length())) {
        part.position(start + in.readNBytes(part.array(), start, (int) range.length()));
      }
      boolean whole = range.length() == chunk.bytes();
      if (whole && !Checksum.of(part.slice(start, (int) range.length())).equals(chunk.checksum())) {
        throw new IOException("the checksum of " + chunk.key() + " is not the ledger's");
      }
    }
    return part.flip();
  }
}
