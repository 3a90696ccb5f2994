import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;

/** The metastore of Hive 3.1. */
public final class Metastore3 {
  public static void main(String[] arguments) throws Exception {
    Conversation.hold(
        () -> {
          var conf = Settings.addTo(MetastoreConf.newMetastoreConf());
          // Iceberg takes locks, whose tables DataNucleus does not create.
          if (Boolean.getBoolean("speedy.locks")) {
            TxnDbUtil.prepDb(conf);
          }
          return ThriftServer.start(
              RetryingHMSHandler.getProxy(conf, new HMSHandler("test", conf, false), false));
        });
  }
}
