package dev.hivespeedy.cli.sample;

import dev.hivespeedy.cli.sample.SampleOutcome.Row;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.table.CompletedTable;

final class SampleKeys {
  SampleKeys(CompletedTable complete, TableFormat format) {}

  boolean add(Row row, byte[] staged, int offset) {
    return true;
  }
}
