package com.example;

import java.sql.Timestamp;
import java.text.SimpleDateFormat;
import java.util.*;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.*;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.*;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.*;

/**
 * The functions of HiveFunctionsTest. The test leaves the classes named Absent* out of their jar.
 */
public class Udfs {
  public abstract static class Generic extends GenericUDF {
    ObjectInspector[] inspectors;

    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
      inspectors = arguments;
      return result();
    }

    ObjectInspector result() {
      return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    }

    public String getDisplayString(String[] children) {
      return "";
    }
  }

  public static class Same extends Generic {
    ObjectInspector result() {
      return inspectors[0];
    }

    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return arguments[0].get();
    }
  }

  public static class SameAsJava extends Generic {
    ObjectInspector result() {
      return ObjectInspectorUtils.getStandardObjectInspector(
          inspectors[0], ObjectInspectorCopyOption.JAVA);
    }

    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return ObjectInspectorUtils.copyToStandardJavaObject(arguments[0].get(), inspectors[0]);
    }
  }

  public static class Constants extends Generic {
    public Object evaluate(DeferredObject[] arguments) {
      List<String> seen = new ArrayList<>();
      for (ObjectInspector each : inspectors) {
        seen.add(
            each instanceof ConstantObjectInspector c
                ? "" + c.getWritableConstantValue()
                : "varies");
      }
      return String.join(" ", seen);
    }
  }

  /** Asks for its first argument twice, and for its second only if that is NULL or fails. */
  public static class FirstOrSecond extends Same {
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      try {
        return arguments[0].get() != null ? arguments[0].get() : arguments[1].get();
      } catch (RuntimeException e) {
        return null;
      }
    }
  }

  public static class Configured extends Generic {
    String setting;

    public void configure(MapredContext context) {
      setting = context.getJobConf().get("no.such.setting", "default");
    }

    public Object evaluate(DeferredObject[] arguments) {
      return setting;
    }
  }

  public static class Liar extends Generic {
    public Object evaluate(DeferredObject[] arguments) {
      return 7;
    }

    ObjectInspector result() {
      return PrimitiveObjectInspectorFactory.writableLongObjectInspector;
    }
  }

  public static class Overloads extends UDF {
    public String evaluate(long number) {
      return "long " + number;
    }

    public String evaluate(String text, double number) {
      return text + " " + number;
    }

    public List<String> evaluate(List<String> items, Map<String, Integer> map, Text... more) {
      return List.of(items.toString(), map.toString(), Arrays.toString(more));
    }
  }

  public static class Price extends UDF {
    public static class Result {
      public String currency = "EUR";
      public HiveDecimal amount;
    }

    public Result evaluate(HiveDecimal amount) {
      Result result = new Result();
      result.amount = amount;
      return result;
    }
  }

  public static class Clock extends UDF {
    public String evaluate(Timestamp time) {
      return new SimpleDateFormat("MMMM d HH:mm ").format(time) + time.getTime() / 1000;
    }

    public Timestamp evaluate(long millis) {
      return new Timestamp(millis);
    }
  }

  /** Returns the same object for each row, with the number of calls in it. */
  public static class Reuser extends UDF {
    final BytesWritable calls = new BytesWritable(new byte[1]);

    public BytesWritable evaluate() {
      calls.getBytes()[0]++;
      return calls;
    }
  }

  public static class Large extends UDF {
    public String evaluate(int length) {
      return "x".repeat(length);
    }

    public List<String> evaluate(int items, int length) {
      return Collections.nCopies(items, evaluate(length));
    }

    public Text evaluate() {
      return new Text(new byte[] {(byte) 0xff});
    }
  }

  public static class Thrower extends UDF {
    public String evaluate(String what) throws Exception {
      switch (what) {
        case "memory":
          throw new OutOfMemoryError("Java heap space");
        case "stack":
          throw new StackOverflowError();
        case "interrupt":
          throw new InterruptedException();
        case "library":
          return AbsentLibrary.call();
        default:
          return "" + Integer.parseInt(what);
      }
    }
  }

  public static class Libraries extends UDF {
    public String evaluate() {
      ClassLoader context = Thread.currentThread().getContextClassLoader();
      return org.apache.commons.text.WordUtils.whose()
          + " "
          + (context.getResource("com/example/Udfs.class") != null);
    }
  }

  public static class AbsentLibrary {
    static String call() {
      return "";
    }
  }

  public static class AbsentTimestampWritableV2 {}

  /** Stands for a function that was built against Hive 3.1 or 4. */
  public static class Newer extends Generic {
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return inspectors[0].getTypeName().equals("string")
          ? "text"
          : "" + (AbsentTimestampWritableV2) arguments[0].get();
    }
  }

  public static class NeedsLibrary extends UDF {
    final String value = AbsentLibrary.call();
  }

  public static class BadInitializer extends UDF {
    static final int VALUE = Integer.parseInt("x");
  }

  public static class NoConstructor extends UDF {
    public NoConstructor(int value) {}
  }

  public static class ReturnsObject extends UDF {
    public Object evaluate() {
      return "";
    }
  }

  public static class ReturnsInterval extends Same {
    ObjectInspector result() {
      return PrimitiveObjectInspectorFactory.javaHiveIntervalDayTimeObjectInspector;
    }
  }

  public static class NeedsSession extends Same {
    final Object settings = org.apache.hadoop.hive.ql.session.SessionState.get().getConf();
  }

  @UDFType(deterministic = false)
  public static class Random extends UDF {}

  @UDFType(stateful = true)
  public static class Counter extends Same {}
}
