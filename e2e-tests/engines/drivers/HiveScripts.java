import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hive.common.util.HiveStringUtils;
import org.openx.data.jsonserde.JsonSerDe;

/** Hive as its command line runs a script: a request is a statement, or a command such as SET. */
public final class HiveScripts {
  public static void main(String[] arguments) throws Exception {
    Conversation.hold(
        () -> {
          HiveConf conf = HiveSql.startSession();
          return request -> run(conf, HiveStringUtils.removeComments(request.get(0)).strip());
        });
  }

  private static List<List<Object>> run(HiveConf conf, String statement) throws Exception {
    String[] words = statement.split("\\s+");
    CommandProcessor command = CommandProcessorFactory.getForHiveCommand(words, conf);
    if (command == null) {
      String runnable = statement.replace(JsonSerDe.class.getName(), OpenX.class.getName());
      return HiveSql.run(conf, List.of(runnable));
    }
    command.run(statement.substring(words[0].length()).strip());
    return List.of();
  }

  /** OpenX's SerDe was built for Hive 3, which initialized a SerDe through another method. */
  public static final class OpenX extends JsonSerDe {
    @Override
    public void initialize(Configuration conf, Properties table, Properties partition)
        throws SerDeException {
      super.initialize(conf, table, partition);
      initialize(conf, table);
    }
  }
}
