package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.convert.dedup.HashFileLayout.Block;
import dev.hivespeedy.convert.dedup.HashFileLayout.Section;
import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import java.nio.ByteBuffer;

/** Writes a hash file, as {@link HashFileLayout} describes it. */
final class HashFileWriter {
  private HashFileWriter() {}

  /** Stores a range of sorted hashes, which must not be empty. */
  static HashFile write(Store store, String key, Hashes sorted, int from, int to) {
    var layout = new HashFileLayout(to - from);
    ByteBuffer file = ByteBuffer.allocate(layout.fileBytes());
    ByteBuffer index = file.slice(0, layout.indexBytes()).put(HashFileLayout.VERSION);
    for (int block = 0; block < layout.blocks(); block++) {
      int start = from + layout.hashesBefore(block);
      int end = from + layout.hashesBefore(block + 1);
      long first = sorted.high(start);
      long last = sorted.high(end - 1);
      ByteBuffer fingerprints = slice(file, layout, Section.FINGERPRINTS, block);
      ByteBuffer hashes = slice(file, layout, Section.HASHES, block);
      for (int i = start; i < end; i++) {
        fingerprints.putInt(HashFileLayout.fingerprint(sorted.high(i), first, last));
        hashes.putLong(sorted.high(i)).putLong(sorted.low(i));
      }
      new Block(first, last, Checksum.of(fingerprints.flip()), Checksum.of(hashes.flip()))
          .writeTo(index);
    }
    store.put(key, file);
    return new HashFile(
        key, to - from, sorted.high(from), sorted.high(to - 1), Checksum.of(index.flip()));
  }

  private static ByteBuffer slice(
      ByteBuffer file, HashFileLayout layout, Section section, int block) {
    return file.slice(layout.start(section, block), layout.length(section, block));
  }
}
