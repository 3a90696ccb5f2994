package dev.hivespeedy.catalog.metastore;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.table.CatalogLink;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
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
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.CommitFailedException;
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

  MetastoreOperations(CatalogLink link, MetastoreClient client, StoreIo io) {
    super(settings(), new Pool(client), io, "speedy", link.database(), link.table());
  }

  /** Iceberg reports a lock that it cannot get as a lost race, which would be run again at once. */
  @Override
  protected void doCommit(@Nullable TableMetadata base, TableMetadata next) {
    try {
      super.doCommit(base, next);
    } catch (CommitFailedException e) {
      Throwable cause = e.getCause();
      // The class is not public.
      if (cause != null && cause.getClass().getSimpleName().equals("LockException")) {
        throw new CatalogException(
            "Cannot lock %s.%s in the metastore (%s). If this lasts, see SHOW LOCKS: a killed writer's lock stays until the metastore's housekeeping expires it."
                .formatted(database(), table(), cause.getMessage()),
            cause);
      }
      throw e;
    }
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
        // Sent twice, a lock would wait for itself, and a new table would seem to be another's.
        return client.callOnce("use the Iceberg table", metastore -> action.run(over(metastore)));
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
              fenced((Table) given[2], (EnvironmentContext) given[3]));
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

  /**
   * Iceberg trusts its lock alone. But that expires under a frozen watcher, or is released while
   * the request is still on its way, and the request would then undo the snapshots made since.
   */
  private static EnvironmentContext fenced(Table table, EnvironmentContext given) {
    Map<String, String> context = new HashMap<>(given.getProperties());
    String base = table.getParameters().get(PREVIOUS_METADATA_LOCATION_PROP);
    if (base != null) {
      context.putAll(MetastoreCatalog.onlyIf(METADATA_LOCATION_PROP, base));
    }
    return new EnvironmentContext(context);
  }
}
