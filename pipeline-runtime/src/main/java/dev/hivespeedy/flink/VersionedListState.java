package dev.hivespeedy.flink;

import java.util.List;
import org.apache.commons.collections4.IterableUtils;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.ManagedInitializationContext;
import org.apache.flink.streaming.api.operators.util.SimpleVersionedListState;

/**
 * An operator's state, as a list of records that each carry the version of their format. When the
 * parallelism changes, Flink spreads the records over the new subtasks.
 */
public final class VersionedListState<T> {
  private final ListState<T> state;

  public VersionedListState(
      ManagedInitializationContext context, String name, Class<T> type, int version)
      throws Exception {
    var descriptor = new ListStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE);
    state =
        new SimpleVersionedListState<>(
            context.getOperatorStateStore().getListState(descriptor),
            new CborSerializer<>(type, version));
  }

  public List<T> restored() throws Exception {
    return IterableUtils.toList(state.get());
  }

  public void save(List<T> values) throws Exception {
    state.update(values);
  }
}
