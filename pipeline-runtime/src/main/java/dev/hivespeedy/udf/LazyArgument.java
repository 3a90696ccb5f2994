package dev.hivespeedy.udf;

import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.UserFunctions.Argument;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.table.DataType.Primitive;
import java.util.Objects;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/** An argument that is computed only if the function asks for it, and then once for the row. */
final class LazyArgument implements DeferredObject {
  private final Argument argument;
  private final boolean constant;
  private @Nullable Row row;
  private boolean known;
  private @Nullable Object value;
  private @Nullable RuntimeException failure;

  LazyArgument(Argument argument) {
    this.argument = argument;
    constant = argument.constant() != null || argument.type() == Primitive.VOID;
    known = constant;
    value = ToHive.convert(argument.constant(), argument.type(), new WorkBudget());
  }

  ObjectInspector inspector() {
    ObjectInspector inspector = Inspectors.of(argument.type());
    return constant ? ObjectInspectorUtils.getConstantObjectInspector(inspector, value) : inspector;
  }

  void begin(Row next) {
    row = next;
    known = constant;
    failure = null;
  }

  @Override
  public void prepare(int version) {}

  @Override
  public @Nullable Object get() {
    if (!known) {
      Row current = Objects.requireNonNull(row);
      try {
        value =
            ToHive.convert(
                argument.evaluator().evaluate(current), argument.type(), current.budget());
        known = true;
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      }
    }
    return value;
  }

  /** Throws what computing the argument threw, because the function may have swallowed that. */
  void throwFailure() {
    if (failure != null) {
      throw failure;
    }
  }
}
