package dev.hivespeedy.udf;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.UserFunctions.Argument;
import dev.hivespeedy.sql.UserFunctions.Call;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.Transform.UserFunction;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.hadoop.hive.ql.exec.AmbiguousMethodException;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.NoMatchingMethodException;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/** Loads, checks and initializes a user's function for one call. */
record UdfBinder(UserFunction function, List<Argument> arguments, UdfPath path) {
  Call bind() {
    Thread thread = Thread.currentThread();
    ClassLoader ours = thread.getContextClassLoader();
    // Hive finds a UDF's class through this loader, and many UDFs find their resources so.
    thread.setContextClassLoader(path.loader());
    try {
      return initialize(load());
    } catch (Refusal e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError e) {
      throw new Refusal(
          function,
          Linkage.explain(e).orElseGet(() -> whyNoStart(ExceptionUtils.getRootCause(e))),
          e);
    } finally {
      thread.setContextClassLoader(ours);
    }
  }

  private String whyNoStart(Throwable cause) {
    String message = String.valueOf(cause.getMessage());
    if (message.contains("SessionState")) {
      return "needs Hive's SessionState, which a pipeline does not have. Pass its settings as arguments";
    }
    if (message.contains("ObjectInspector") && message.contains("UNKNOWN")) {
      return "has an evaluate method whose types Hive cannot tell. Declare them exactly, as String or List<String> rather than Object or List";
    }
    return "failed to start with %s: %s".formatted(signature(), cause);
  }

  private Class<?> load() {
    Class<?> type;
    try {
      type = ClassUtils.getClass(path.loader(), function.className(), false);
    } catch (ClassNotFoundException e) {
      throw refusal(
          "is in no jar (%s). Check the class's name, and name its jar or that jar's folder in %s"
              .formatted(path.describe(), UdfPath.VARIABLE));
    }
    if (!UDF.class.isAssignableFrom(type) && !GenericUDF.class.isAssignableFrom(type)) {
      throw refusal(whyNoUdf(type));
    }
    if (Modifier.isAbstract(type.getModifiers())
        || ConstructorUtils.getAccessibleConstructor(type) == null) {
      throw refusal(
          "cannot be created. It must be a public class that is not abstract, with a public constructor without parameters");
    }
    UDFType marks = type.getAnnotation(UDFType.class);
    if (marks != null && (marks.stateful() || !marks.deterministic())) {
      throw refusal(
          "is marked as %s, but a record must give the same rows each time that it is read. If the result depends only on the arguments, remove that mark from its @UDFType"
              .formatted(marks.stateful() ? "stateful" : "not deterministic"));
    }
    return type;
  }

  private static String whyNoUdf(Class<?> type) {
    String ancestors =
        ClassUtils.getAllSuperclasses(type) + " " + ClassUtils.getAllInterfaces(type);
    if (ancestors.contains("GenericUDTF")) {
      return "is a UDTF, which makes rows. Use a UDF that returns an array, and give that to transform.explode";
    }
    if (ancestors.contains("UDAF")) {
      return "is an aggregate (a UDAF), but an expression sees only one record. Aggregate when you query the table";
    }
    return "is not a Hive UDF. Name a class that extends %s or %s"
        .formatted(UDF.class.getName(), GenericUDF.class.getName());
  }

  private Call initialize(Class<?> type) throws ReflectiveOperationException {
    arguments.forEach(argument -> checkTimes(type, argument.type()));
    GenericUDF udf = create(type);
    List<LazyArgument> lazy;
    try {
      lazy = arguments.stream().map(LazyArgument::new).toList();
    } catch (EvaluationException e) {
      throw refusal(e.reason());
    }
    ObjectInspector result;
    try {
      result =
          udf.initialize(
              lazy.stream().map(LazyArgument::inspector).toArray(ObjectInspector[]::new));
    } catch (NoMatchingMethodException | AmbiguousMethodException e) {
      throw refusal(
          "has %s evaluate method for %s. It has: %s. Change the arguments, or cast them"
              .formatted(
                  e instanceof AmbiguousMethodException ? "more than one" : "no",
                  signature(),
                  evaluateMethods(type)));
    } catch (UDFArgumentException e) {
      throw refusal(
          Linkage.explain(e)
              .orElse(
                  "does not take %s: %s".formatted(signature(), StringUtils.trim(e.getMessage()))));
    }
    DataType resultType =
        Inspectors.typeOf(result)
            .orElseThrow(
                () ->
                    refusal(
                        "returns %s, which is not supported. Let it return a type that a column can have"
                            .formatted(result.getTypeName())));
    checkTimes(type, resultType);
    return new Call(
        resultType, new UdfCall(function, udf, lazy, result, resultType, path.loader()));
  }

  private GenericUDF create(Class<?> type) throws ReflectiveOperationException {
    if (UDF.class.isAssignableFrom(type)) {
      return new GenericUDFBridge(function.name(), false, type.getName());
    }
    var udf = (GenericUDF) type.getConstructor().newInstance();
    // Hadoop's configuration is slow to load, so only a function that asks for it gets one.
    if (type.getMethod("configure", MapredContext.class).getDeclaringClass() != GenericUDF.class) {
      MapredContext context = MapredContext.init(true, new JobConf(false));
      context.setReporter(Reporter.NULL);
      udf.configure(context);
    }
    return udf;
  }

  /** A class that was built for a newer Hive works as long as no time passes through it. */
  private void checkTimes(Class<?> type, DataType passed) {
    if (Inspectors.hasTime(passed) && Linkage.namesNewerTimes(type, path.loader())) {
      throw refusal(Linkage.NEWER_TIMES);
    }
  }

  private String signature() {
    return arguments.stream()
        .map(argument -> argument.type().toString())
        .collect(joining(", ", "the arguments (", ")"));
  }

  private static String evaluateMethods(Class<?> type) {
    String methods =
        Arrays.stream(type.getMethods())
            .filter(method -> method.getName().equals("evaluate"))
            .map(Method::getParameterTypes)
            .map(
                parameters ->
                    Arrays.stream(parameters)
                        .map(Class::getSimpleName)
                        .collect(joining(", ", "evaluate(", ")")))
            .sorted()
            .collect(joining(", "));
    return methods.isEmpty() ? "none that is public" : methods;
  }

  private Refusal refusal(String predicate) {
    return new Refusal(function, predicate, null);
  }

  /** Tells our own messages from the IllegalArgumentExceptions of the user's code. */
  private static final class Refusal extends IllegalArgumentException {
    Refusal(UserFunction function, String predicate, @Nullable Throwable cause) {
      super(UdfCall.subject(function) + " " + StringUtils.normalizeSpace(predicate), cause);
    }
  }
}
