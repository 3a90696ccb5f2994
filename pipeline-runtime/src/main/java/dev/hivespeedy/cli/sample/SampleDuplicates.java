package dev.hivespeedy.cli.sample;

import dev.hivespeedy.cli.sample.SampleOutcome.Row;
import dev.hivespeedy.convert.dedup.KeyColumns;
import dev.hivespeedy.convert.dedup.RowKeys;
import dev.hivespeedy.convert.dedup.RowKeys.KeyHash;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.table.CompletedTable;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Transform.Deduplication;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds a sample's duplicates, with the hashes that the convert job uses. */
final class SampleDuplicates {
  private record SeenKey(@Nullable Period period, Partition partition, KeyHash hash) {}

  private final CompletedTable complete;
  private final TableFormat format;
  private final Map<KeyColumns, RowKeys> readers = new HashMap<>();
  private final Set<SeenKey> seen = new HashSet<>();

  SampleDuplicates(CompletedTable complete, TableFormat format) {
    this.complete = complete;
    this.format = format;
  }

  /** Notes a staged row's key. Returns false if an earlier row of its partition has that key. */
  boolean add(Row row, byte[] staged, int offset) {
    return Optional.ofNullable(complete.table().transform().deduplication())
        .flatMap(rule -> keyColumns(rule, row.partition()))
        .flatMap(key -> readers.computeIfAbsent(key, this::newReader).hashOf(staged, offset))
        .map(hash -> seen.add(new SeenKey(row.period(), row.partition(), hash)))
        .orElse(true);
  }

  private Optional<KeyColumns> keyColumns(Deduplication rule, Partition partition) {
    return KeyColumns.of(
        rule, complete.encoding().columns(), complete.table().partitioning(), partition);
  }

  private RowKeys newReader(KeyColumns key) {
    return new RowKeys(key, complete.encoding(), format.newStoredTime(), UUID.randomUUID());
  }
}
