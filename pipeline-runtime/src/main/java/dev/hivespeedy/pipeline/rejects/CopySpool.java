package dev.hivespeedy.pipeline.rejects;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes the lines of many compressed files at once, in any order, to the temporary folder. Each
 * file is a run of zstd frames, so none has to stay open.
 */
final class CopySpool implements AutoCloseable {
  private static final int BUFFER_BYTES = 4 << 20;

  private final Map<String, ByteArrayOutputStream> buffers = new HashMap<>();
  private final Map<String, Path> files = new HashMap<>();
  private long buffered;

  void add(String name, String line) throws IOException {
    byte[] bytes = (line + "\n").getBytes(StandardCharsets.UTF_8);
    buffers.computeIfAbsent(name, unused -> new ByteArrayOutputStream()).writeBytes(bytes);
    buffered += bytes.length;
    if (buffered >= BUFFER_BYTES) {
      flush();
    }
  }

  /** Returns the files by name. They are deleted when the spool is closed. */
  Map<String, Path> finish() throws IOException {
    flush();
    return Map.copyOf(files);
  }

  private void flush() throws IOException {
    for (var buffer : buffers.entrySet()) {
      Path file = files.get(buffer.getKey());
      if (file == null) {
        file = Files.createTempFile("speedy-copy", null);
        files.put(buffer.getKey(), file);
      }
      Files.write(file, Zstd.compress(buffer.getValue().toByteArray()), StandardOpenOption.APPEND);
    }
    buffers.clear();
    buffered = 0;
  }

  @Override
  public void close() throws IOException {
    for (Path file : files.values()) {
      Files.deleteIfExists(file);
    }
  }
}
