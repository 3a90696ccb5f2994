import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.processors.CommandProcessor;
import org.apache.hadoop.hive.ql.processors.CommandProcessorFactory;
import org.apache.hive.common.util.HiveStringUtils;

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
      return HiveSql.run(conf, List.of(statement));
    }
    command.run(statement.substring(words[0].length()).strip());
    return List.of();
  }
}
