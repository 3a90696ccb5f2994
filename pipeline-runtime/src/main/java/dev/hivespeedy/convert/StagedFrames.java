package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.pipeline.staged.Frame;
import dev.hivespeedy.pipeline.staged.FrameReader;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the frames of several staged files, one file after the other. At the end of each file, it
 * compares the file's checksum with the ledger's.
 */
final class StagedFrames implements AutoCloseable {
  private record OpenFile(CheckedInputStream bytes, FrameReader frames) {}

  private final Store staging;
  private final List<FileStaged> files;
  private final IntConsumer beforeFrame;
  private int filesDone;
  private @Nullable OpenFile open;

  /** {@code beforeFrame} is told the length of each frame before memory is allocated for it. */
  StagedFrames(Store staging, List<FileStaged> files, IntConsumer beforeFrame) {
    this.staging = staging;
    this.files = files;
    this.beforeFrame = beforeFrame;
  }

  /**
   * Returns the next frame, or null after the last. The frame is valid until the next call.
   *
   * @throws UnusableStagedFile if a file is missing or damaged
   */
  @Nullable Frame next() {
    for (; filesDone < files.size(); filesDone++) {
      try {
        Frame frame = nextOf(files.get(filesDone));
        if (frame != null) {
          return frame;
        }
      } catch (IOException | StoreException.Gone e) {
        throw unusable(e.getMessage());
      }
    }
    return null;
  }

  /** Returns a frame that an earlier reading of the same files has shown to exist. */
  Frame nextAgain() {
    Frame frame = next();
    if (frame == null) {
      throw unusable("it has changed since it was read");
    }
    return frame;
  }

  /** Checks the last file, after its last frame has been taken. */
  void finish() {
    if (next() != null) {
      throw unusable("it has changed since it was read");
    }
  }

  /** Describes a fault in the file that is being read, or else in the last one. */
  UnusableStagedFile unusable(@Nullable String why) {
    return new UnusableStagedFile(files.get(Math.min(filesDone, files.size() - 1)), why);
  }

  private @Nullable Frame nextOf(FileStaged file) throws IOException {
    if (open == null) {
      CheckedInputStream bytes = Checksum.checking(open(file));
      open = new OpenFile(bytes, new FrameReader(bytes, beforeFrame));
    }
    OpenFile current = open;
    try {
      Frame frame = current.frames().next();
      if (frame == null) {
        open = null;
        if (!Checksum.finish(current.bytes()).equals(file.checksum())) {
          throw new IOException("its checksum is not the ledger's");
        }
      }
      return frame;
    } catch (FrameReader.NewerVersionException e) {
      // Invalidating the build would delete the file. That is right if the version byte is damaged,
      // but not if a newer release wrote the file.
      if (Checksum.of(open(file)).equals(file.checksum())) {
        throw e.refusalOf(staging.location().describe(file.key()));
      }
      throw e;
    }
  }

  private InputStream open(FileStaged file) {
    return staging.open(file.key(), 0, file.bytes());
  }

  @Override
  public void close() {
    if (open != null) {
      IOUtils.closeQuietly(open.bytes());
    }
  }
}
