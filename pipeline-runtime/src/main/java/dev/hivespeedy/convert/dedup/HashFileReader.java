package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.convert.dedup.HashFileLayout.Block;
import dev.hivespeedy.convert.dedup.HashFileLayout.Section;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads no more of a hash file than a question needs, and checks every byte that it uses. Each
 * method throws {@link UnusableHashFile} if the file is missing or damaged.
 */
final class HashFileReader {
  /** A file of up to this many hashes, or 1.3 MB, is fetched with one request. */
  static final int SMALL_FILE_HASHES = 64 << 10;

  /** Reading on through this many unwanted bytes is faster than making another request. */
  private static final int LARGEST_GAP_BYTES = 256 << 10;

  private final Store store;
  private final HashFile file;
  private final HashFileLayout layout;
  private final byte @Nullable [] wholeFile;
  private final List<Block> blocks;

  HashFileReader(Store store, HashFile file) {
    this.store = store;
    this.file = file;
    layout = new HashFileLayout(file.hashes());
    wholeFile = file.hashes() <= SMALL_FILE_HASHES ? fetch(layout.fileBytes()) : null;
    blocks = parseIndex(wholeFile != null ? wholeFile : fetch(layout.indexBytes()));
  }

  /** Sets {@code found[i]} for each of the sorted hashes that the file has. */
  void find(Hashes sought, boolean[] found) {
    var inRange = new BitSet();
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      inRange.set(i, sought.firstFrom(block.first()) < sought.firstAfter(block.last()));
    }
    var likely = new BitSet();
    read(
        Section.FINGERPRINTS,
        inRange,
        (stored, i) -> likely.set(i, sharesFingerprint(stored, blocks.get(i), sought)));
    read(Section.HASHES, likely, (stored, i) -> markEqual(stored, blocks.get(i), sought, found));
  }

  void appendAllTo(Hashes hashes) {
    var all = new BitSet();
    all.set(0, blocks.size());
    read(
        Section.HASHES,
        all,
        (stored, unused) -> {
          while (stored.hasRemaining()) {
            hashes.add(stored.getLong(), stored.getLong());
          }
        });
  }

  private static boolean sharesFingerprint(ByteBuffer stored, Block block, Hashes sought) {
    int end = sought.firstAfter(block.last());
    int current = stored.getInt();
    for (int i = sought.firstFrom(block.first()); i < end; i++) {
      int wanted = HashFileLayout.fingerprint(sought.high(i), block.first(), block.last());
      // No fingerprint is greater than the block's last, so this stays inside the block.
      while (current < wanted) {
        current = stored.getInt();
      }
      if (current == wanted) {
        return true;
      }
    }
    return false;
  }

  private static void markEqual(ByteBuffer stored, Block block, Hashes sought, boolean[] found) {
    int end = sought.firstAfter(block.last());
    int i = sought.firstFrom(block.first());
    for (int at = 0; at < stored.limit() && i < end; ) {
      int order = sought.compareWith(i, stored.getLong(at), stored.getLong(at + Long.BYTES));
      if (order == 0) {
        found[i] = true;
      }
      if (order <= 0) {
        i++;
      } else {
        at += Hashes.HASH_BYTES;
      }
    }
  }

  /** Passes each wanted block to the action, with its number. Near blocks share a request. */
  private void read(Section section, BitSet wanted, ObjIntConsumer<ByteBuffer> action) {
    byte[] buffer = new byte[layout.length(section, 0)];
    for (int first = wanted.nextSetBit(0); first >= 0; ) {
      int end = endOfRequest(section, wanted, first);
      try (InputStream in = open(layout.start(section, first), layout.start(section, end))) {
        for (int block = first; block < end; block++) {
          int length = layout.length(section, block);
          IOUtils.readFully(in, buffer, 0, length);
          if (wanted.get(block)) {
            action.accept(checked(buffer, length, blocks.get(block).checksumOf(section)), block);
          }
        }
      } catch (IOException | StoreException.Gone e) {
        throw new UnusableHashFile(file, e.getMessage());
      }
      first = wanted.nextSetBit(end);
    }
  }

  private int endOfRequest(Section section, BitSet wanted, int first) {
    int end = first + 1;
    int next = wanted.nextSetBit(end);
    while (next >= 0
        && layout.start(section, next) - layout.start(section, end) <= LARGEST_GAP_BYTES) {
      end = next + 1;
      next = wanted.nextSetBit(end);
    }
    return end;
  }

  private InputStream open(int from, int to) {
    return wholeFile == null
        ? store.open(file.key(), from, to - from)
        : new ByteArrayInputStream(wholeFile, from, to - from);
  }

  private byte[] fetch(int length) {
    try (InputStream in = store.open(file.key(), 0, length)) {
      return IOUtils.toByteArray(in, length);
    } catch (IOException | StoreException.Gone e) {
      throw new UnusableHashFile(file, e.getMessage());
    }
  }

  private List<Block> parseIndex(byte[] start) {
    ByteBuffer index = checked(start, layout.indexBytes(), file.index());
    int version = index.get();
    if (version != HashFileLayout.VERSION) {
      throw new LedgerException.NewerFormat(
          store.location().describe(file.key()), version, HashFileLayout.VERSION);
    }
    return Stream.generate(() -> Block.readFrom(index)).limit(layout.blocks()).toList();
  }

  private ByteBuffer checked(byte[] bytes, int length, Checksum expected) {
    if (!Checksum.of(bytes, 0, length).equals(expected)) {
      throw new UnusableHashFile(file, "its checksum is not the ledger's");
    }
    return ByteBuffer.wrap(bytes, 0, length);
  }
}
