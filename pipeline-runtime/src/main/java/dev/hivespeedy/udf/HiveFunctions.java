package dev.hivespeedy.udf;

import dev.hivespeedy.sql.UserFunctions;

/** Loads users' Hive UDFs. */
public final class HiveFunctions {
  private HiveFunctions() {}

  /** The functions in this process's class path and in the jars of {@code SPEEDY_UDF_PATH}. */
  public static UserFunctions ofThisProcess() {
    return (function, arguments) -> {
      throw new IllegalArgumentException("cannot load " + function.className());
    };
  }
}
