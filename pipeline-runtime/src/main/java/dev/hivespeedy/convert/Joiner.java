package dev.hivespeedy.convert;

import static java.util.stream.Collectors.groupingBy;

import dev.hivespeedy.convert.PartPlan.Range;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.chunk.TableFormat;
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
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins a header, chunks and a footer into an upload at the file's final key, and leaves it open.
 */
record Joiner(Storage storage, BuildId build, TableFormat format, String periodFolder) {

  /** The bytes of relayed parts that all workers of the process may hold. The largest fits. */
  private static final Semaphore ROOM =
      new Semaphore(
          (int)
              Math.max(
                  4L * Store.MIN_PART_BYTES,
                  Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 16)),
          /* fair= */ true);

  private static final class UnusableChunk extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnusableChunk(@Nullable String why) {
      super(why);
    }
  }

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
    } catch (UnusableChunk | StoreException.Gone e) {
      return new WorkEntry.Doubt("the chunks of " + key + " are unusable: " + e.getMessage());
    } finally {
      if (!prepared) {
        storage.table().abort(upload);
      }
    }
  }

  /** What a table file holds beside its chunks. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  private record Ends(byte[] header, byte[] footer) {}

  private TableFile prepare(Task.Join task, Upload upload) {
    byte[] header = format.header();
    byte[] footer = format.footer(storage.parallel().map(task.chunks(), this::index));
    List<Part> parts =
        putParts(
            upload,
            new Ends(header, footer),
            PartPlan.of(header.length, task.chunks(), footer.length, Store.MIN_PART_BYTES));

    long bytes = header.length;
    long rows = 0;
    Checksum checksum = Checksum.of(ByteBuffer.wrap(header));
    for (Chunk chunk : task.chunks()) {
      bytes += chunk.bytes();
      rows += chunk.rows();
      checksum = checksum.then(chunk.checksum(), chunk.bytes());
    }
    checksum = checksum.then(Checksum.of(footer, 0, footer.length), footer.length);
    return new TableFile(task.partition(), upload, parts, bytes + footer.length, rows, checksum);
  }

  private ChunkIndex index(Chunk chunk) {
    Chunk.Index index = chunk.index();
    byte[] bytes = new byte[index == null ? 0 : index.bytes()];
    if (index != null) {
      read(new Range(chunk, chunk.bytes(), bytes.length), bytes, 0, index.checksum());
    }
    return new ChunkIndex(chunk.bytes(), bytes);
  }

  /** The store makes all its copies at once. Relayed parts take turns. */
  private List<Part> putParts(Upload upload, Ends ends, List<PartPlan> plans) {
    Map<Integer, List<Integer>> lanes =
        IntStream.range(0, plans.size())
            .boxed()
            .collect(groupingBy(i -> plans.get(i) instanceof PartPlan.Copied ? i : 0));
    return storage
        .parallel()
        .map(lanes.values(), lane -> lane.stream().map(i -> put(upload, i, plans, ends)).toList())
        .stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(Part::number))
        .toList();
  }

  private Part put(Upload upload, int index, List<PartPlan> plans, Ends ends) {
    PartPlan plan = plans.get(index);
    int number = index + 1;
    if (plan instanceof PartPlan.Copied copied) {
      Range range = copied.range();
      return storage
          .table()
          .copyPart(
              upload,
              number,
              storage.staging(),
              range.chunk().key(),
              range.offset(),
              range.length());
    }
    byte[] lead = number == 1 ? ends.header() : new byte[0];
    byte[] tail = number == plans.size() ? ends.footer() : new byte[0];
    List<Range> ranges = ((PartPlan.Relayed) plan).ranges();
    int length = Math.toIntExact(lead.length + ranges.stream().mapToLong(Range::length).sum());
    ROOM.acquireUninterruptibly(length);
    try {
      return storage
          .table()
          .putPart(upload, number, fetch(lead, ranges, length + tail.length).put(tail).flip());
    } finally {
      ROOM.release(length);
    }
  }

  private ByteBuffer fetch(byte[] lead, List<Range> ranges, int length) {
    ByteBuffer part = ByteBuffer.allocate(length).put(lead);
    List<Runnable> reads = new ArrayList<>();
    for (Range range : ranges) {
      int start = part.position();
      Checksum expected = range.length() == range.chunk().bytes() ? range.chunk().checksum() : null;
      reads.add(() -> read(range, part.array(), start, expected));
      part.position(start + (int) range.length());
    }
    storage.parallel().forEach(reads, Runnable::run);
    return part;
  }

  private void read(Range range, byte[] into, int start, @Nullable Checksum expected) {
    Chunk chunk = range.chunk();
    int length = (int) range.length();
    try (InputStream in = storage.staging().open(chunk.key(), range.offset(), length)) {
      if (in.readNBytes(into, start, length) < length) {
        throw new UnusableChunk(chunk.key() + " is shorter than the ledger says");
      }
    } catch (IOException e) {
      throw new UnusableChunk(e.getMessage());
    }
    if (expected != null && !Checksum.of(into, start, length).equals(expected)) {
      throw new UnusableChunk("the checksum of " + chunk.key() + " is not the ledger's");
    }
  }
}
