package dev.hivespeedy.udf;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.Transform.UserFunction;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One call of a user's function, with an instance of its own. It serves one thread. */
final class UdfCall implements Evaluator {
  /** Closes each instance once its expression is no longer used. */
  private static final Cleaner CLEANER = Cleaner.create();

  private final UserFunction function;
  private final GenericUDF udf;
  private final List<LazyArgument> arguments;
  private final DeferredObject[] deferred;
  private final ObjectInspector inspector;
  private final DataType type;
  private final ClassLoader loader;

  UdfCall(
      UserFunction function,
      GenericUDF udf,
      List<LazyArgument> arguments,
      ObjectInspector inspector,
      DataType type,
      ClassLoader loader) {
    this.function = function;
    this.udf = udf;
    this.arguments = arguments;
    this.deferred = arguments.toArray(DeferredObject[]::new);
    this.inspector = inspector;
    this.type = type;
    this.loader = loader;
    CLEANER.register(this, () -> close(udf));
  }

  /** Begins a sentence about a function's class. */
  static String subject(UserFunction function) {
    return "the class %s of the function %s".formatted(function.className(), function.name());
  }

  @Override
  public @Nullable Object evaluate(Row row) {
    for (LazyArgument argument : arguments) {
      argument.begin(row);
    }
    Thread thread = Thread.currentThread();
    ClassLoader ours = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return convert(call(), row);
    } finally {
      thread.setContextClassLoader(ours);
      Reference.reachabilityFence(this);
    }
  }

  private @Nullable Object call() {
    if (inspector instanceof ConstantObjectInspector constant) {
      return constant.getWritableConstantValue();
    }
    Object result;
    try {
      result = udf.evaluate(deferred);
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      // Exception, because a UDF in Scala or Kotlin throws checked exceptions undeclared.
      arguments.forEach(LazyArgument::throwFailure);
      throwIfNotTheRowsFault(e);
      // The exception's message is left out, because it may quote the row's values.
      throw reject("threw " + ExceptionUtils.getRootCause(e).getClass().getName());
    }
    arguments.forEach(LazyArgument::throwFailure);
    return result;
  }

  private @Nullable Object convert(@Nullable Object result, Row row) {
    try {
      return new FromHive(row.budget()).convert(result, inspector, type);
    } catch (EvaluationException e) {
      throw row.budget().isExhausted() ? e : reject(e.reason());
    } catch (RuntimeException | LinkageError e) {
      throwIfNotTheRowsFault(e);
      throw reject("returned a value that is not of its declared type, " + type);
    }
  }

  /**
   * A reject is for good, so a failure that the same row might not cause again must fail the job.
   * Hive wraps whatever an old-style UDF throws, so all causes count.
   */
  private void throwIfNotTheRowsFault(Throwable failure) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof VirtualMachineError error && !(cause instanceof StackOverflowError)) {
        throw error;
      }
      if (cause instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The function " + function.name() + " was interrupted.");
    }
    Optional<String> linkage = Linkage.explain(failure);
    if (linkage.isPresent()) {
      throw new BrokenFunctionException(
          "No rows can be made, because %s %s.".formatted(subject(function), linkage.get()),
          // Hive's own exception quotes the arguments.
          ExceptionUtils.getRootCause(failure));
    }
  }

  private EvaluationException reject(String predicate) {
    return new EvaluationException("the function " + function.name() + " " + predicate);
  }

  private static void close(GenericUDF udf) {
    try {
      udf.close();
    } catch (IOException e) {
      LoggerFactory.getLogger(UdfCall.class).debug("Could not close {}", udf.getClass(), e);
    }
  }
}
