package dev.hivespeedy.udf;

import dev.hivespeedy.sql.UserFunctions;
import dev.hivespeedy.table.Transform.UserFunction;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/** Loads users' Hive UDFs. It touches no jar and no class of Hive's until a table calls one. */
public final class HiveFunctions implements UserFunctions {
  private static final UdfPath PATH_OF_THIS_PROCESS = new UdfPath(System.getenv(UdfPath.VARIABLE));

  private final UdfPath path;
  private final ZoneId zone;

  HiveFunctions(UdfPath path, ZoneId zone) {
    this.path = path;
    this.zone = zone;
  }

  /**
   * The functions in the jars of {@code SPEEDY_UDF_PATH} and in this process's class path.
   *
   * @param zone the table's time zone
   */
  public static UserFunctions ofThisProcess(ZoneId zone) {
    return new HiveFunctions(PATH_OF_THIS_PROCESS, zone);
  }

  @Override
  public Call bind(UserFunction function, List<Argument> arguments) {
    fixJvmDefaults();
    return new UdfBinder(function, arguments, path).bind();
  }

  /**
   * Hive's times and much of a UDF's own code use the JVM's zone and locale, and only setting those
   * makes the results the same on every machine. A process serves one table, and none of our own
   * results depends on them.
   */
  private void fixJvmDefaults() {
    TimeZone.setDefault(TimeZone.getTimeZone(zone.normalized()));
    Locale.setDefault(Locale.US);
  }
}
