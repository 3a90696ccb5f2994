import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.SerDeUtils;

/** Hive on local MapReduce. A request is a statement, and then keys and values to set for it. */
public final class HiveSql {
  public static void main(String[] arguments) throws Exception {
    Conversation.hold(
        () -> {
          HiveConf conf = startSession();
          return request -> run(new HiveConf(conf), request);
        });
  }

  static HiveConf startSession() {
    HiveConf conf = Settings.addTo(new HiveConf());
    conf.set("fs.file.impl", LocalFiles.class.getName());
    conf.set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, HiveRows.class.getName());
    SessionState.start(conf);
    return conf;
  }

  static List<List<Object>> run(HiveConf conf, List<String> request) throws Exception {
    for (int i = 1; i < request.size(); i += 2) {
      conf.set(request.get(i), request.get(i + 1));
    }
    SessionState.get().setConf(conf);
    try (IDriver driver = DriverFactory.newDriver(conf)) {
      driver.run(request.get(0));
      List<List<Object>> rows = new ArrayList<>();
      List<Object> batch = new ArrayList<>();
      while (driver.getResults(batch)) {
        for (Object row : batch) {
          // A statement such as MSCK reports in lines of text.
          rows.add(row instanceof List<?> cells ? new ArrayList<>(cells) : List.of(row));
        }

        batch.clear();
      }
      return rows;
    }
  }
}
