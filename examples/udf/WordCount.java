package com.example;

import java.util.StringTokenizer;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;

/** A GenericUDF: the number of words in a string. */
public class WordCount extends GenericUDF {
  private StringObjectInspector text;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length != 1 || !(arguments[0] instanceof StringObjectInspector)) {
      throw new UDFArgumentException("It takes one string.");
    }
    text = (StringObjectInspector) arguments[0];
    return PrimitiveObjectInspectorFactory.javaIntObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    String value = text.getPrimitiveJavaObject(arguments[0].get());
    return value == null ? null : new StringTokenizer(value).countTokens();
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("word_count", children);
  }
}
