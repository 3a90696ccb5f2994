package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.pipeline.PipelineStores;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The keys that one partition has, as hash files. No file is ever changed or deleted here, so an
 * attempt that loses in the ledger has harmed nothing. One thread.
 */
public final class HashStore {
  /** A file is made in memory, and has at most 10 MiB. */
  static final int MAX_FILE_HASHES = 512 << 10;

  private final PipelineStores stores;
  private final BuildId build;
  private final List<HashFile> files;

  /** Begins with these files. New ones go into the folder of {@code build}. */
  public HashStore(PipelineStores stores, BuildId build, List<HashFile> files) {
    this.stores = stores;
    this.build = build;
    this.files = new ArrayList<>(files);
  }

  /** The most heap that a store needs beside its arguments, if it grows to this many hashes. */
  static long heapBytes(long hashes) {
    return Math.min(hashes, MAX_FILE_HASHES) * (2 * Hashes.HASH_BYTES + HashFile.FINGERPRINT_BYTES);
  }

  /** The partition's files, with the newest last. */
  public List<HashFile> files() {
    return List.copyOf(files);
  }

  /** Tells for each of the sorted hashes whether the partition has it. */
  boolean[] find(Hashes sought) {
    // Threads that write to different elements of an array need no lock.
    boolean[] found = new boolean[sought.size()];
    List<HashFile> inRange =
        files.stream()
            .filter(file -> sought.firstFrom(file.first()) < sought.firstAfter(file.last()))
            .toList();
    stores.parallel().forEach(inRange, file -> reader(file).find(sought, found));
    return found;
  }

  /** Adds sorted hashes that the partition does not have yet. */
  void add(Hashes sorted) {
    if (sorted.size() == 0) {
      return;
    }
    List<HashFile> merged = filesToMergeWith(sorted.size());
    Hashes all = merged.isEmpty() ? sorted : merge(sorted, merged);
    files.removeAll(merged);
    int parts = (all.size() + MAX_FILE_HASHES - 1) / MAX_FILE_HASHES;
    for (long part = 0; part < parts; part++) {
      String key = FileKeys.newHashFile(build, stores.nonce());
      int from = (int) (all.size() * part / parts);
      int to = (int) (all.size() * (part + 1) / parts);
      files.add(HashFileWriter.write(stores.work(), key, all, from, to));
    }
  }

  /**
   * Chooses the files that new hashes take in. A small partition keeps a single file. In a larger
   * one, a file is rewritten only into one that is half as large again, so each hash is rewritten a
   * few times at most, and a merge is never more work than one file.
   */
  private List<HashFile> filesToMergeWith(int newHashes) {
    List<HashFile> chosen = new ArrayList<>();
    long total = newHashes;
    for (HashFile file :
        files.stream().sorted(Comparator.comparingInt(HashFile::hashes)).toList()) {
      long together = total + file.hashes();
      boolean worthIt = together <= HashFileReader.SMALL_FILE_HASHES || file.hashes() <= 2 * total;
      if (!worthIt || together > MAX_FILE_HASHES) {
        break;
      }
      chosen.add(file);
      total = together;
    }
    return chosen;
  }

  private Hashes merge(Hashes added, List<HashFile> older) {
    var all = new Hashes(added.size() + (int) HashFile.hashesIn(older));
    for (int i = 0; i < added.size(); i++) {
      all.add(added.high(i), added.low(i));
    }
    older.forEach(file -> reader(file).appendAllTo(all));
    all.sort();
    return all;
  }

  private HashFileReader reader(HashFile file) {
    return new HashFileReader(stores.work(), file);
  }
}
