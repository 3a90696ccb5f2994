import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.collection.JavaConverters;

/** Spark SQL. A request is a statement, and then keys and values to set for it. */
public final class SparkSql {
  public static void main(String[] arguments) throws Exception {
    Conversation.hold(
        () -> {
          SparkSession spark =
              SparkSession.builder()
                  .config("spark.sql.datetime.java8API.enabled", true)
                  .config("spark.hadoop.fs.file.impl", LocalFiles.class.getName())
                  .enableHiveSupport()
                  .getOrCreate();
          return request -> run(spark.newSession(), request);
        });
  }

  private static List<List<Object>> run(SparkSession session, List<String> request) {
    for (int i = 1; i < request.size(); i += 2) {
      session.conf().set(request.get(i), request.get(i + 1));
    }
    return session.sql(request.get(0)).collectAsList().stream().map(SparkSql::cells).toList();
  }

  private static List<Object> cells(Row row) {
    return IntStream.range(0, row.size()).mapToObj(i -> plain(row.get(i))).toList();
  }

  private static Object plain(Object value) {
    if (value instanceof Row struct) {
      Map<Object, Object> fields = new LinkedHashMap<>();
      for (String name : struct.schema().fieldNames()) {
        fields.put(name, plain(struct.getAs(name)));
      }
      return fields;
    }
    if (value instanceof scala.collection.Map<?, ?> map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      JavaConverters.mapAsJavaMap(map).forEach((key, item) -> entries.put(plain(key), plain(item)));
      return entries;
    }
    if (value instanceof scala.collection.Seq<?> items) {
      return JavaConverters.seqAsJavaList(items).stream().map(SparkSql::plain).toList();
    }
    if (value instanceof Instant instant) {
      // As Spark shows it: its session's zone is the JVM's.
      return LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
    }
    return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value;
  }
}
