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
 * Iceberg's own operations, including its locks, on a table in a Hive metastore. Each of Hive's
 * clients works with only some server versions, so Iceberg gets a client that makes only the calls
 * that all versions support.
 */
final class MetastoreOperations extends HiveTableOperations {
  /** The wait is short because the watcher has other periods to commit, and retries later. */
  private static final long LOCK_WAIT_MILLIS = 20_000;

  MetastoreOperations(CatalogLink link, MetastoreClient client, StoreIo io) {
    super(settings(), new Pool(client), io, "speedy", link.database(), link.table());
  }

  /** Throws on a lock timeout. Iceberg calls it a lost race, which we would retry at once. */
  @Override
  protected void doCommit(@Nullable TableMetadata base, TableMetadata next) {
    try {
      super.doCommit(base, next);
    } catch (CommitFailedException e) {
      Throwable cause = e.getCause();
      // Iceberg's LockException is not public, so it is recognized by its name.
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
        // Never repeat these calls: a second lock request would wait for the first, and a second
        // create would find the table and assume that someone else made it.
        return client.callOnce("use the Iceberg table", metastore -> action.run(over(metastore)));
      } catch (CatalogException.Refused e) {
        // Iceberg expects these two exceptions and handles them itself.
        if (e.getCause() instanceof NoSuchObjectException
            || e.getCause() instanceof AlreadyExistsException) {
          throw (TException) e.getCause();
        }
        throw e;
      }
    }
  }

  /** Implements the few methods that Iceberg calls, out of the hundreds in the interface. */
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
   * Makes a commit conditional on the metadata location that it replaces. Iceberg relies on its
   * lock alone, but the lock can expire while the watcher is frozen, or be released while the
   * request is in flight. The late request would then undo all snapshots made since.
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
