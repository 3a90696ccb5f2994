package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.MetastoreClient;
import dev.hivespeedy.table.CatalogLink;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.HeartbeatRequest;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Iface;
import org.apache.hadoop.hive.metastore.api.UnlockRequest;
import org.apache.iceberg.ClientPool;
import org.apache.iceberg.hive.HiveTableOperations;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Iceberg's own operations on a table in a Hive metastore, locks included. They get a client that
 * makes the calls which all servers have, since each of Hive's own fits only some.
 */
final class MetastoreOperations extends HiveTableOperations {
  /** The watcher has other periods to see to, and will come back. */
  private static final long LOCK_WAIT_MILLIS = 20_000;

  MetastoreOperations(CatalogLink link, CatalogLink.HiveMetastore metastore, StoreIo io) {
    super(
        settings(),
        new Pool(new MetastoreClient(link.name(), metastore.uris())),
        io,
        "speedy",
        link.database(),
        link.table());
  }

  private static Configuration settings() {
    var settings = new Configuration(false);
    settings.setLong("iceberg.hive.lock-timeout-ms", LOCK_WAIT_MILLIS);
    settings.setLong("iceberg.hive.lock-creation-timeout-ms", LOCK_WAIT_MILLIS);
    return settings;
  }

  private record Pool(MetastoreClient client) implements ClientPool<IMetaStoreClient, TException> {
    @Override
    public <R> R run(Action<R, IMetaStoreClient, TException> action, boolean retry)
        throws TException {
      return run(action);
    }

    @Override
    public <R> R run(Action<R, IMetaStoreClient, TException> action) throws TException {
      try {
        return client.call("use the Iceberg table", metastore -> action.run(over(metastore)));
      } catch (CatalogException.Refused e) {
        // These are answers that Iceberg acts on.
        if (e.getCause() instanceof NoSuchObjectException
            || e.getCause() instanceof AlreadyExistsException) {
          throw (TException) e.getCause();
        }
        throw e;
      }
    }
  }

  /** The interface has hundreds of methods, of which Iceberg calls these. */
  private static IMetaStoreClient over(Iface metastore) {
    return (IMetaStoreClient)
        Proxy.newProxyInstance(
            IMetaStoreClient.class.getClassLoader(),
            new Class<?>[] {IMetaStoreClient.class},
            (proxy, method, arguments) -> call(metastore, method.getName(), arguments));
  }

  private static @Nullable Object call(Iface metastore, String method, Object[] given)
      throws TException {
    switch (method) {
      case "getTable" -> {
        return metastore
            .get_table_req(new GetTableRequest((String) given[0], (String) given[1]))
            .getTable();
      }
      case "lock" -> {
        return metastore.lock((LockRequest) given[0]);
      }
      case "checkLock" -> {
        return metastore.check_lock(new CheckLockRequest((long) given[0]));
      }
      case "showLocks" -> {
        return metastore.show_locks((ShowLocksRequest) given[0]);
      }
      case "createTable" -> metastore.create_table((Table) given[0]);
      case "alter_table_with_environmentContext" ->
          metastore.alter_table_with_environment_context(
              (String) given[0],
              (String) given[1],
              (Table) given[2],
              (EnvironmentContext) given[3]);
      case "unlock" -> metastore.unlock(new UnlockRequest((long) given[0]));
      case "heartbeat" -> {
        var request = new HeartbeatRequest();
        request.setLockid((long) given[1]);
        metastore.heartbeat(request);
      }
      default -> throw new UnsupportedOperationException(method);
    }
    return null;
  }
}
