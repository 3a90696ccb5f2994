package dev.hivespeedy.format.row;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.format.value.RowConverter;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.memory.RawFileMemory;
import dev.hivespeedy.sql.EvaluationException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Holds back the outcomes of a record that is being exploded. The record may yet exceed a limit, or
 * have to wait for memory, and none of its rows may have been sent then. One thread.
 */
final class PendingOutcomes {
  /** About what a held outcome takes in the heap beside its row, and a reject in a staged file. */
  private static final int OUTCOME_BYTES = 32;

  private static final int REJECT_BYTES = 256;

  private final RawFileMemory memory;
  private final Bytes rows = new Bytes();
  private final List<Runnable> calls = new ArrayList<>();
  private final IdentityHashMap<RowSink, Deferred> sinks = new IdentityHashMap<>();
  private long heldBytes;

  PendingOutcomes(RawFileMemory memory) {
    this.memory = memory;
  }

  /** Forgets what is held, and gives a sink that holds its calls for {@code sink}. */
  RowSink begin(RowSink sink) {
    rows.clear();
    calls.clear();
    heldBytes = 0;
    return deferred(sink);
  }

  void send() {
    calls.forEach(Runnable::run);
  }

  private Deferred deferred(RowSink sink) {
    return sinks.computeIfAbsent(sink, Deferred::new);
  }

  private void hold(int bytes, Runnable call) {
    heldBytes += bytes;
    if (heldBytes > RowConverter.MAX_ROW_BYTES) {
      throw new EvaluationException(
          "explode: the rows of one record take more than %d MiB"
              .formatted(RowConverter.MAX_ROW_BYTES >> 20));
    }
    memory.beforeRecordGrows((int) heldBytes);
    calls.add(call);
  }

  private final class Deferred implements RowSink {
    private final RowSink target;
    private final Runnable filter;

    Deferred(RowSink target) {
      this.target = target;
      filter = target::filtered;
    }

    @Override
    public void row(Partition partition, byte[] bytes, int offset, int length) {
      int start = rows.size();
      hold(OUTCOME_BYTES + length, () -> target.row(partition, rows.array(), start, length));
      rows.put(bytes, offset, offset + length);
    }

    @Override
    public void reject(Rejection why) {
      hold(REJECT_BYTES, () -> target.reject(why));
    }

    @Override
    public void filtered() {
      hold(Integer.BYTES, filter);
    }

    @Override
    public RowSink at(long wallSeconds) throws UnfitValueException {
      return deferred(target.at(wallSeconds));
    }
  }
}
