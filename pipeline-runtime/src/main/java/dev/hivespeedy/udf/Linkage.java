package dev.hivespeedy.udf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Explains why a user's class does not fit this JVM or this Hive, and what to do. */
final class Linkage {
  static final String NEWER_TIMES =
      "uses the classes that Hive 3.1 and newer have for timestamps and dates, and functions run on Hive 2.3 here."
          + " Build it against hive-exec 2.3.10, or let it take and return times as strings";

  private static final Pattern NEWER_TIME_CLASS =
      Pattern.compile("hive.common.type.(Timestamp|Date)\\b|(Timestamp|Date)WritableV2");

  private Linkage() {}

  /** Gives the cause and the remedy without a subject, if a failure is one of linking. */
  static Optional<String> explain(Throwable failure) {
    return ExceptionUtils.stream(failure)
        .filter(cause -> cause instanceof LinkageError || cause instanceof ClassNotFoundException)
        .reduce((outer, inner) -> inner)
        .map(Linkage::causeAndRemedy);
  }

  private static String causeAndRemedy(Throwable error) {
    String detail = String.valueOf(error.getMessage());
    if (NEWER_TIME_CLASS.matcher(detail).find()) {
      return NEWER_TIMES;
    }
    if (error instanceof UnsupportedClassVersionError) {
      return "was compiled for a newer Java than %d. Compile it and its libraries with --release 17"
          .formatted(Runtime.version().feature());
    }
    if (error instanceof ExceptionInInitializerError) {
      return "failed in a static initializer, with %s. Correct the class, or give it the files that it reads"
          .formatted(ExceptionUtils.getRootCause(error));
    }
    if (error instanceof ClassNotFoundException) {
      return "needs the class %s, which no jar has. %s"
          .formatted(
              detail,
              detail.startsWith("org.apache.hadoop.hive.")
                  ? "Build it against hive-exec 2.3.10, or add that class's jar of Hive 2.3.10 to "
                      + UdfPath.VARIABLE
                  : "Add that class's jar to " + UdfPath.VARIABLE);
    }
    return "does not fit the classes that it runs with (%s). Build it against hive-exec 2.3.10, and add the libraries that it was built with to %s"
        .formatted(error, UdfPath.VARIABLE);
  }

  /**
   * Whether a class or one that it extends names the newer classes for times. The JVM would notice
   * only at the first row that reaches them.
   */
  static boolean namesNewerTimes(Class<?> type, ClassLoader loader) {
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      try (InputStream in =
          loader.getResourceAsStream(each.getName().replace('.', '/') + ".class")) {
        // The superclasses that are Hive's own are ours, whatever copies the user's jars have.
        if (in != null
            && (each == type || each.getClassLoader() == loader)
            && NEWER_TIME_CLASS.matcher(new String(in.readAllBytes(), ISO_8859_1)).find()) {
          return true;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
