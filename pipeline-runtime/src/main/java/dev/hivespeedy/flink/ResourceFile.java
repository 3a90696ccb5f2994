package dev.hivespeedy.flink;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.format.HiveTypes;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.move.LedgerMove;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.FixedLayout;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.Tables;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The file that holds a {@code HiveSpeedyTable}, as it was when a job began. The text travels with
 * the job, so that a bad edit of the file cannot keep a task from restarting.
 *
 * @param layout what it leaves to its catalog, once that is {@link #settled}
 */
public record ResourceFile(String path, String text, @Nullable FixedLayout layout)
    implements Serializable {
  private static final Duration RETRY = Duration.ofSeconds(5);

  public ResourceFile(String path, String text) {
    this(path, text, null);
  }

  public static ResourceFile read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    // Only a UTF-16 byte-order mark starts with such a byte.
    boolean utf16 = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
    return new ResourceFile(
        file.toAbsolutePath().toString(),
        new String(bytes, utf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8));
  }

  /**
   * Checks the text; an {@code InvalidTableException} lists all that is wrong with it. What it
   * leaves to a catalog has its default.
   */
  public Table asWritten() {
    Path folder = Objects.requireNonNull(Path.of(path).getParent());
    return Tables.parse(text, folder, HiveTypes::problemWith);
  }

  /**
   * Finds the SerDe and partition keys that it leaves open. The ledger has them once the pipeline
   * has run, so from then on a start needs no catalog.
   */
  public ResourceFile settled() {
    Table written = asWritten();
    if (layout != null || !written.inheritsLayout()) {
      return this;
    }
    return new ResourceFile(
        path,
        text,
        new LedgerMove(written, PipelineStores.of(written))
            .ledgerWithOrigin()
            .layout()
            .orElseGet(() -> Catalogs.entry(written).orElseThrow().complete(written).layout()));
  }

  /**
   * The same for a pod, which must outlast an outage: Flink does not start a job again whose {@code
   * main} has failed.
   */
  public ResourceFile awaitSettled(Consumer<String> errors) throws InterruptedException {
    asWritten(); // No wait mends the text.
    return retried(this::settled, errors);
  }

  /** For the ingest job's pod, once it is settled: carries out the {@link LedgerMove}, if any. */
  public ResourceFile awaitLedgerMove() throws InterruptedException {
    return retried(
        () -> {
          new LedgerMove(table(), PipelineStores.of(table())).run(Instant.now());
          return this;
        },
        error -> {});
  }

  private static ResourceFile retried(Supplier<ResourceFile> step, Consumer<String> errors)
      throws InterruptedException {
    String told = "";
    while (true) {
      try {
        return step.get();
      } catch (StoreException | LedgerException | CatalogException | InvalidTableException e) {
        String error = String.valueOf(e.getMessage());
        if (!error.equals(told)) {
          LoggerFactory.getLogger(ResourceFile.class)
              .warn("The start will be tried again: {}", error);
        }
        told = error;
        errors.accept(error);
        Thread.sleep(RETRY.toMillis());
      }
    }
  }

  /**
   * The table of a {@link #settled} resource. Columns that it leaves to a catalog are not in it.
   */
  public Table table() {
    Table written = asWritten();
    if (layout == null && written.inheritsLayout()) {
      throw new IllegalStateException(path + " has not been settled");
    }
    return layout == null ? written : written.with(layout);
  }
}
